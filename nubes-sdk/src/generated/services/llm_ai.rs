// Written by `cargo xtask generate`. Do not edit.

//! The resource type `llm_ai`.

crate::model::declare::record! {
    "LLM API organization (OpenAI-compatible)"
    LlmAi, LlmAiBuilder<R0 = resource_name>,
    secrets ["vault_secrets"];
    "The instance's name. It is unique in the account and cannot change."
    resource_name "resource_name", set std::string::String => self::LlmAiBuilder<crate::model::Given>, get &str;
    "`resource_realm`."
    resource_realm "resource_realm", set std::string::String => Self, get &str;
    "Take over what already has this name, instead of failing."
    adopt_existing_on_create "adopt_existing_on_create", set bool => Self;
    "On destroy, leave it as it is and only forget it."
    keep_on_destroy "keep_on_destroy", set bool => Self;
    "On destroy, delete it for good, with its data. This also allows a replacement."
    delete_on_destroy "delete_on_destroy", set bool => Self;
    "When it is deleted, also erase the data and the instances inside it."
    delete_contents "delete_contents", set bool => Self;
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    operation_timeout "operation_timeout", set std::string::String => Self;
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    log_level "log_level", set std::string::String => Self;
    "The inference endpoint. It may or may not end in a path."
    url "url", get &str;
    "After a create that did not finish, the job that may still finish it. Empty if there is none."
    pending_operation "pending_operation", get &str;
}
crate::model::declare::resource!(LlmAi, LlmAiBuilder, "llm_ai");

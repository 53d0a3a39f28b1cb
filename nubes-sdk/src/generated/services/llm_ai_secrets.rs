// Written by `cargo xtask generate`. Do not edit.

//! The resource type `llm_ai_secrets`.

crate::model::declare::record! {
    "LLM API organization (OpenAI-compatible): secrets"
    LlmAiSecrets, LlmAiSecretsBuilder<R0 = llm_ai_id, R1 = models, R2 = key_name, R3 = team_name>,
    secrets [];
    "The instance, by UUID or name."
    llm_ai_id "llm_ai_id", set std::string::String => self::LlmAiSecretsBuilder<crate::model::Given, R1, R2, R3>, get &str;
    "model names, e.g. gpt-oss-120b"
    models "models", set crate::value::Value => self::LlmAiSecretsBuilder<R0, crate::model::Given, R2, R3>, get crate::value::Value;
    "requests per minute; at most the team limit"
    rpm_limit "rpm_limit", set i64 => Self, get i64;
    "input plus output tokens per minute; at most the team limit"
    tpm_limit "tpm_limit", set i64 => Self, get i64;
    "unique per organization"
    key_name "key_name", set std::string::String => self::LlmAiSecretsBuilder<R0, R1, crate::model::Given, R3>, get &str;
    "the fallback team is named main"
    team_name "team_name", set std::string::String => self::LlmAiSecretsBuilder<R0, R1, R2, crate::model::Given>, get &str;
    "Take over what already has this name, instead of failing."
    adopt_existing_on_create "adopt_existing_on_create", set bool => Self;
    "On destroy, leave it as it is and only forget it."
    keep_on_destroy "keep_on_destroy", set bool => Self;
    "On destroy, delete it for good, with its data. This also allows a replacement."
    delete_on_destroy "delete_on_destroy", set bool => Self;
    "Let a destroy succeed when the platform answers that it does not exist."
    skip_missing_on_delete "skip_missing_on_delete", set bool => Self;
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    operation_timeout "operation_timeout", set std::string::String => Self;
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    log_level "log_level", set std::string::String => Self;
    "Whether the parent's state has shown it. If not, drift cannot be seen."
    listed "listed", get bool;
}
crate::model::declare::resource!(LlmAiSecrets, LlmAiSecretsBuilder, "llm_ai_secrets");

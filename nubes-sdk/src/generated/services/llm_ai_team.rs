// Written by `cargo xtask generate`. Do not edit.

//! The resource type `llm_ai_team`.

crate::model::declare::record! {
    "LLM API organization (OpenAI-compatible): team"
    LlmAiTeam, LlmAiTeamBuilder<R0 = llm_ai_id, R1 = team_name, R2 = models>,
    secrets [];
    "The instance, by UUID or name."
    llm_ai_id "llm_ai_id", set std::string::String => self::LlmAiTeamBuilder<crate::model::Given, R1, R2>, get &str;
    "unique per organization"
    team_name "team_name", set std::string::String => self::LlmAiTeamBuilder<R0, crate::model::Given, R2>, get &str;
    "model names, e.g. gpt-oss-120b"
    models "models", set crate::value::Value => self::LlmAiTeamBuilder<R0, R1, crate::model::Given>, get crate::value::Value;
    "requests per minute"
    rpm_limit "rpm_limit", set i64 => Self, get i64;
    "input plus output tokens per minute"
    tpm_limit "tpm_limit", set i64 => Self, get i64;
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
crate::model::declare::resource!(LlmAiTeam, LlmAiTeamBuilder, "llm_ai_team");

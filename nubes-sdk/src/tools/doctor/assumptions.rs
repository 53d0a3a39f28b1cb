//! The assumptions, in the order of a report.

/// How much rests on an assumption, and whether reads can tell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Essential,
    /// The client works either way.
    Tolerated,
    /// The client works either way, and only a write would tell.
    Write,
    EssentialWrite,
}

macro_rules! assumptions {
    ($($variant:ident $id:literal $need:ident $statement:literal,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Assumption {
            $($variant,)*
        }

        impl Assumption {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its id, its weight and its statement.
            pub fn facts(self) -> (&'static str, Need, &'static str) {
                match self { $(Self::$variant => ($id, Need::$need, $statement),)* }
            }
        }
    };
}

assumptions! {
    Access "access" Essential "The endpoint takes our request and token.",
    SteadyToken "steady-token" Tolerated "A valid token is never refused in passing.",
    AnyAgent "any-user-agent" Tolerated "The filter takes a User-Agent that is no browser's.",
    NoReferer "no-referer" Tolerated "The filter takes a request with no Referer.",
    AnyConnection "any-connection" Tolerated "The filter takes a GET with Connection: close.",
    NotFoundBody "not-found-body" Tolerated "An unknown instance gives 404 with a bare JSON string.",
    InstanceList "instance-list" Essential "The instance list can be read to its end.",
    FullPages "full-pages" Tolerated "A page holds the 100 rows that we ask for.",
    ServiceFilter "service-filter" Tolerated "The list can be filtered by service.",
    Search "search" Essential "A search for a name finds its instance.",
    CaseFreeSearch "search-any-case" Tolerated "A search matches in any letter case.",
    ListFilters "list-filters" Tolerated "Whole rows can be searched and filtered.",
    RowCreated "row-creation-time" Tolerated "A row has its time of creation unasked.",
    SubstringSearch "substring-search" Tolerated "A search matches a part of a name.",
    UniqueNames "unique-names" Tolerated "No two live instances share a name.",
    NamesAreFreed "names-are-freed" Tolerated "A deleted instance's name can be used again.",
    Statuses "statuses" Tolerated "A status is running, suspended, not created or deleted.",
    Timestamps "timestamps" Tolerated "A timestamp's offset has no colon.",
    InstanceRead "instance-read" Essential "A listed instance can be read, also a deleted one.",
    IsCreated "is-created" Tolerated "An instance has the flag isCreated.",
    StateParams "state-params" Essential "A running instance shows its parameters by code.",
    TypedScalars "typed-scalars" Tolerated "Numbers and booleans in state are not strings.",
    LowerCaseReferences "lower-case-references" Tolerated "References in state are in lower case.",
    MaskedSecrets "masked-secrets" Tolerated "Sensitive parameters read back masked.",
    ListsByName "lists-by-name" Tolerated "Users and databases are objects keyed by name.",
    DeleteWhenRunning "delete-when-running" Tolerated "A running instance offers delete.",
    DeleteWhenSuspended "delete-when-suspended" Tolerated "A suspended instance offers delete.",
    VaultRead "vault-read" Tolerated "A listed secret can be read.",
    VaultJson "vault-json" Tolerated "A secret comes in a JSON envelope.",
    OperationRead "operation-read" Essential "An instance's last operation can be read.",
    OperationFields "operation-fields" Tolerated "An operation can be read with our list of fields.",
    SubmitResult "submit-result" Tolerated "A queued job has submitResult 201.",
    NullTimestamps "null-timestamps" Tolerated "An unset timestamp is null.",
    PromptVerdict "prompt-verdict" Tolerated "A job's verdict does not trail its end.",
    JobVerdict "job-verdict" Essential "A job that has ended has a verdict.",
    DeleteVerdict "delete-verdict" Tolerated "A delete that worked reports success.",
    ServiceList "service-list" Tolerated "GET /services lists the services.",
    ServiceRead "service-read" Tolerated "GET /services/{id} describes a service.",
    Definitions "definitions" Tolerated "GET /serviceOperation/{id} describes an operation.",
    SteadyDefinitions "steady-definitions" Tolerated "A definition is the same on every read.",
    DefaultForms "default-forms" Tolerated "An operation has a default form.",
    Codes "parameter-codes" Essential "Each create takes the parameters that our catalog has.",
    OperationIds "operation-ids" Tolerated "Operations have the ids that our catalog has.",
    ParameterIds "parameter-ids" Tolerated "Parameters have the ids that our catalog has.",
    Constraints "constraint-fields" Tolerated "Limits come under the field names that we guess.",
    Entities "escaped-types" Tolerated "Type names are HTML-escaped.",
    Realms "realms" Tolerated "A service's realms can be read.",
    RealmsAsText "realms-as-text" Tolerated "Realms come as one string with commas.",
    Lifecycle "lifecycle" EssentialWrite "An instance can be created, changed and deleted.",
    WriteAnswers "write-answers" Write "Every write is answered.",
    Location "location" Write "A new id comes in Location, in upper case.",
    DraftForm "draft-form" Write "A draft's own form can be read.",
    IdleDrafts "idle-drafts" Write "A draft that is not run leaves its instance idle.",
    ValuesShow "values-show" Write "A draft lists a value as soon as it is posted.",
    SecondValue "second-value" Write "A parameter takes a second value.",
    MaskTaken "mask-taken" Write "The mask of a secret is taken as a value.",
    OptionalParams "optional-params" Write "Optional parameters may be left out.",
    ArrayEncoding "array-encoding" Write "An array is taken both as JSON and with commas.",
    RunAnswer "run-answer" Write "A run on an idle instance answers with success.",
    ModifyResets "modify-resets" Write "A modify resets the parameters that it omits.",
    LastOperationDraft "last-op-draft" Write "A row's lastOperationUid never names a draft.",
    LastOperationRunning "last-op-running" Write "A row's lastOperationUid names a job under way.",
    LastOperationFailed "last-op-failed" Write "A row's lastOperationUid names a failed job.",
    SecondCreate "second-create" Write "A failed create can be run again on its instance.",
    EmptyStays "empty-stays" Write "Only the portal clears an empty instance.",
}

//! The assumptions, in the order of a report.

/// How much rests on an assumption, and whether reads can tell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Essential,
    /// The client works either way.
    Tolerated,
    /// The client works either way, and only a write would tell.
    Write,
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
    Location "location" Write "A new id comes in Location, in upper case.",
    DraftForm "draft-form" Write "A draft's own form can be read.",
    IdleDrafts "idle-drafts" Write "A draft that is not run leaves its instance idle.",
    RunAnswer "run-answer" Write "A run that queues its job answers with success.",
    ModifyResets "modify-resets" Write "A modify resets the parameters that it omits.",
    ArrayEncoding "array-encoding" Write "An array is taken both as JSON and with commas.",
    SecondCreate "second-create" Write "A failed create can be run again on its record.",
    RecordsStay "records-stay" Write "Only the portal clears a record that was not created.",
}

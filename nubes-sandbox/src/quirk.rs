//! Named switches for the platform's odd habits and for what is not known about it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

macro_rules! quirks {
    ($(#[doc = $doc:literal] $variant:ident = $name:literal,)*) => {
        /// A switch that makes the sandbox show a passing fault of the platform, or take the other
        /// reading of a point on which reports about the platform disagree.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Quirk {
            $(#[doc = $doc] #[serde(rename = $name)] $variant,)*
        }

        impl Quirk {
            /// Every switch.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name in flags and JSON.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// What it does, in one sentence.
            pub fn description(self) -> &'static str {
                match self { $(Self::$variant => $doc.trim_start(),)* }
            }
        }
    };
}

quirks! {
    /// `Location` gives UUIDs in lower case.
    LowerCaseLocation = "lower-case-location",
    /// A reference in upper case works.
    ReferencesIgnoreCase = "references-ignore-case",
    /// `/run` queues the job and answers 500.
    RunAnswers500 = "run-answers-500",
    /// `POST /instances` makes the instance and drops the connection.
    LostCreateReply = "lost-create-reply",
    /// The first `/run` of each draft answers 422 `Concurrent operations` and starts nothing.
    ConcurrentRefusal = "concurrent-refusal",
    /// An unset timestamp is an empty string.
    BlankTimestamps = "blank-timestamps",
    /// An unset timestamp is the text `null`.
    NullTextTimestamps = "null-text-timestamps",
    /// A draft that was not run makes its instance read as pending for two seconds.
    DraftsBlock = "drafts-block",
    /// The first read of a finished operation has `isSuccessful: null`.
    LateSuccessFlag = "late-success-flag",
    /// A job that succeeded keeps `isSuccessful: null`.
    NoSuccessFlag = "no-success-flag",
    /// A delete works and reports failure.
    DeleteReportsFailure = "delete-reports-failure",
    /// Every job stays pending.
    JobsHang = "jobs-hang",
    /// The first create on each instance fails and leaves it `not created`.
    CreateRollsBack = "create-rolls-back",
    /// Every instance answers 404, as it does to another account.
    NoPermission = "no-permission",
    /// A value that holds the mask gets 400.
    MaskRefused = "mask-refused",
    /// A sensitive member of a structure is left out of `state.params`, in place of the mask.
    SecretMembersOmitted = "secret-members-omitted",
    /// A modify keeps the optional parameters that it omits.
    ModifyKeepsOmitted = "modify-keeps-omitted",
    /// Reading a draft's `cfsParams` answers 500.
    DraftFormFails = "draft-form-fails",
    /// Parameter ids change after every job; a draft keeps those that it was made with.
    IdsDrift = "ids-drift",
    /// Random defaults differ on every read of any form.
    DefaultsChangePerRead = "defaults-change-per-read",
    /// `state.params` has strings for scalars, upper-case UUIDs, `[{}]` for no entries and an extra key.
    ReshapedValues = "reshaped-values",
    /// Type names and errors have no HTML entities.
    NoEntities = "no-entities",
    /// Error bodies take turns as an upper-case object, a nested object, a bare string and HTML.
    OddErrorBodies = "odd-error-bodies",
    /// The first GET of each path answers 401.
    Passing401 = "passing-401",
    /// The first `/run` of each sub-resource create answers 424 and starts nothing.
    SubResource424 = "sub-resource-424",
    /// A sub-resource create works and reports failure.
    SubResourceReportsFailure = "sub-resource-reports-failure",
    /// A call whose `User-Agent` does not start with `Mozilla/` gets 403.
    FilterUserAgent = "filter-user-agent",
    /// A call with no `Referer` gets 403.
    FilterReferer = "filter-referer",
    /// A write without `Connection: close`, or a GET with it, gets 403.
    FilterConnections = "filter-connections",
    /// A page holds at most three rows, whatever `pageSize` asks.
    ShortPages = "short-pages",
    /// Timestamps follow RFC 3339.
    Rfc3339Timestamps = "rfc3339-timestamps",
    /// Reading a secret answers 500.
    VaultUnreadable = "vault-unreadable",
    /// A secret comes as plain text, with no JSON envelope.
    BareSecrets = "bare-secrets",
    /// An `array` value must be JSON text.
    ArraysAsJson = "arrays-as-json",
    /// An `array` value must be a comma list, unless its pattern asks for JSON.
    ArraysAsCommas = "arrays-as-commas",
    /// Optional parameters must be posted too.
    EveryParamRequired = "every-param-required",
    /// A second value for one parameter of a draft gets 400.
    SecondValueRefused = "second-value-refused",
    /// A deleted instance holds its name for ever.
    DeletedKeepNames = "deleted-keep-names",
    /// Several instances may have one name.
    DuplicateNames = "duplicate-names",
    /// An instance whose create failed takes no second create.
    CreateOnce = "create-once",
    /// `DELETE /instances/{uid}` removes an empty instance.
    DeleteClearsRecord = "delete-clears-record",
    /// Any running instance can be deleted, and no suspended one.
    DeleteOnlyRunning = "delete-only-running",
    /// A delete that comes too early is not offered and its draft gets 422.
    EarlyDeleteNotOffered = "early-delete-not-offered",
    /// A suspended instance is removed once `deletion_wait` has passed.
    SuspendedExpire = "suspended-expire",
    /// A busy instance reads as `creating`, `modifying`, `deleting` and so on.
    TransitionalStatuses = "transitional-statuses",
    /// Instances have no `isCreated`, as on the legacy host.
    NoIsCreated = "no-is-created",
    /// Users and databases in `state.out` are arrays of objects.
    ListsAsArrays = "lists-as-arrays",
    /// `state.out` has the shapes of the manuals and of older instances, with PostgreSQL's passwords in it.
    OtherOutputs = "other-outputs",
    /// PostgreSQL's `state.out` has its third shape, with the host at `internalConnect.master.master.master`.
    NestedPostgresOutputs = "nested-postgres-outputs",
    /// User names are stored in lower case.
    LowerCaseUserNames = "lower-case-user-names",
    /// `create_record` adds to a name that is taken.
    RecordsMerge = "records-merge",
    /// A zone also lists the records that are `dnsrecord` instances.
    ZoneListsInstances = "zone-lists-instances",
    /// Forms carry only the attested fields, and `GET /services` answers 404.
    AttestedCatalogOnly = "attested-catalog-only",
    /// The available realms come as an array.
    RealmsAsArray = "realms-as-array",
    /// `/run` queues the job and answers 500, and the operation reads as a draft for 3.5 seconds more.
    RunShowsLate = "run-shows-late",
    /// A queued job has `submitResult` `"200"`, and neither of its two flags.
    SubmitResult200 = "submit-result-200",
    /// The first value posted for each parameter of an instance's modify gets `200 {}` and is not stored.
    ValuesDropped = "values-dropped",
    /// A row's `lastOperationUid` names the last job that succeeded, never one under way or failed.
    LastOperationLags = "last-operation-lags",
    /// A row has `instanceConfigDtCreated` only if `fields` names it.
    RowsLackCreationTime = "rows-lack-creation-time",
    /// Every `vcexternalip` counts as made by the platform, so `isAuxiliary=false` hides it.
    AuxiliaryAddresses = "auxiliary-addresses",
    /// A `fields` list that no public client sends gets 500.
    UnknownFieldsThrow = "unknown-fields-throw",
    /// Whatever no public client sends is refused: a path, query, body key or `Referer`, a second value, a create that omits a scalar.
    Strict = "strict",
}

impl fmt::Display for Quirk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Quirk {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.iter().find(|quirk| quirk.name() == name);
        found
            .copied()
            .ok_or_else(|| format!("no quirk is named {name:?}"))
    }
}

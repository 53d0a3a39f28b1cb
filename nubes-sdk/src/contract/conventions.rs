//! What the catalog leaves unsaid, by parameter code or noun and never by service.

use crate::ServiceId;

/// A fact about every parameter or member that has a certain code.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Convention {
    /// The value is secret, though the catalog may not flag it.
    Secret,
    /// The default is a sample that nobody wants.
    Sample,
    /// The default admits the whole internet.
    OpenDefault,
    /// The value is an instance of this service.
    RefersTo(ServiceId),
    /// The value may be the id of an instance of any service.
    MayRefer,
    /// The value is a user's name, whose letter case the platform may change.
    NamesUser,
    /// An instance with this reference is data inside the instance that it refers to.
    DataInside,
    /// A lower value would lose data.
    OnlyGrows,
    /// `modify` wants the value, but cannot change it.
    Fixed,
    /// The allowed values belong to one installation.
    PerInstallation,
    /// The order of the entries means nothing.
    Unordered,
    /// The platform adds these entries, given as JSON, to whatever is written.
    AlwaysHolds(&'static str),
    /// This member tells the entries apart.
    KeyedBy(&'static str),
    /// The integer members take 0, although their type says `> 0`.
    ZeroReleases,
    /// Sub-resources of one name may differ in this, yet the platform changes and deletes them as one.
    Variant,
    /// The switch between a patch and a whole value. A configuration is whole, so it is always on.
    ReplacesWhole,
}

use Convention::*;

const VM_PORTS: &str = r#"[{"port":"22","type":"tcp"},{"port":"10050","type":"tcp"}]"#;

const PARAMETERS: &[(&str, &[Convention])] = &[
    ("accessIpList", &[OpenDefault]),
    (
        "accessPortList",
        &[Unordered, AlwaysHolds(VM_PORTS), KeyedBy("port")],
    ),
    ("admins", &[Unordered]),
    ("bodymessage", &[Secret]),
    (
        "clickhouseFilesConfiguration",
        &[Unordered, KeyedBy("path")],
    ),
    ("cloudInit", &[Secret]),
    ("dbName", &[Unordered]),
    ("dbOwner", &[NamesUser]),
    ("disk", &[OnlyGrows]),
    ("gitPath", &[Sample]),
    ("ipAddrPool", &[Fixed]),
    ("jsonEnv", &[Secret]),
    ("needFullUpdateSecret", &[ReplacesWhole]),
    ("nsxtUid", &[RefersTo(ServiceId(22))]),
    ("partitions", &[OnlyGrows]),
    ("password", &[Secret, Sample]),
    ("psqlUid", &[RefersTo(ServiceId(90))]),
    ("recordInput", &[Unordered]),
    ("recordType", &[Variant]),
    ("records", &[Unordered, KeyedBy("recordName")]),
    ("redisUid", &[RefersTo(ServiceId(91))]),
    ("resourceDisk", &[OnlyGrows]),
    ("resourceRealm", &[PerInstallation]),
    ("s3BucketUid", &[RefersTo(ServiceId(13))]),
    ("s3Uid", &[RefersTo(ServiceId(12))]),
    ("s3UserUid", &[DataInside]),
    ("secretData", &[Secret]),
    ("serviceUid", &[MayRefer]),
    ("storageConfig", &[KeyedBy("name")]),
    ("vIPConfigure", &[Unordered, KeyedBy("name"), ZeroReleases]),
    ("vdcUid", &[RefersTo(ServiceId(21))]),
    ("veleroUid", &[RefersTo(ServiceId(86))]),
    ("vmDisk", &[OnlyGrows]),
    ("workerConfiguration", &[Unordered, KeyedBy("groupName")]),
];

/// Sub-resources that hold no data: deleting one loses nothing that an apply cannot bring back.
const DISPOSABLE: &[&str] = &["policy", "record", "sub_user", "team", "user", "vdc"];

/// The conventions for a parameter code, in any letter case.
pub fn of(code: &str) -> &'static [Convention] {
    let row = PARAMETERS
        .iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(code));
    row.map_or(&[], |(_, conventions)| conventions)
}

/// Whether a sub-resource with this noun may be deleted or replaced without a flag.
pub fn is_disposable(noun: &str) -> bool {
    DISPOSABLE.contains(&noun)
}

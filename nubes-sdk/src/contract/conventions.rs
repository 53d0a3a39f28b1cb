//! What the catalog leaves unsaid, by parameter code or noun and never by service.

use crate::ServiceId;

/// A fact about every parameter or member that has a certain code.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Convention {
    /// The value is secret, though the catalog may not flag it.
    Secret,
    /// The secret is a map that mixes real secrets with settings such as `WORKERS=2`.
    Settings,
    /// The value is no secret as a rule, but users put some there. `state_params` leaves it out.
    MayHoldSecret,
    /// The default is a sample that nobody wants.
    Sample,
    /// The platform may list no choices. This one is known from some installation.
    Example(&'static str),
    /// The value gives an external address, which this allow-list beside it guards.
    GuardedBy(&'static str),
    /// The value names the sub-resource in this list of the parent that it lies inside.
    InsidePart(&'static str),
    /// The value names the sub-resource in this list of the parent that it cannot do without.
    UsesPart(&'static str),
    /// The value is an instance of this service.
    RefersTo(ServiceId),
    /// The value may be the id of an instance of any service.
    MayRefer,
    /// The value is a user's name, whose letter case the platform may change.
    NamesUser,
    /// The value names a user or a key that gets credentials, and not an account that has its own.
    NamesLogin,
    /// A lower value would lose data.
    OnlyGrows,
    /// True is a request that is carried out once, and no setting.
    OneTime,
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
    /// The value is a list, or words between commas or spaces. Order and repeats mean nothing.
    Set,
    /// The value, or each word of it, is an IP address that may be spelled in several ways.
    Address,
    /// The items are the addresses and networks that may connect.
    AllowList,
    /// The value is a DNS name, whose letter case means nothing.
    DnsName,
    /// The value is a DNS record's. Its [`RECORD_TYPE`] says whether that is an address, a name or text.
    RecordValue,
    /// The value is a cron line.
    Cron,
}

/// The code of the parameter that stands beside a [`RecordValue`].
pub const RECORD_TYPE: &str = "recordType";

/// What a parameter that names an IP space takes for no external address.
pub const NO_ADDRESS: &str = "no-needed";

use Convention::*;

const IP_SPACE: Convention = Example("internet-ipv4-v1");

const VM_PORTS: &str = r#"[{"port":"22","type":"tcp"},{"port":"10050","type":"tcp"}]"#;

const PARAMETERS: &[(&str, &[Convention])] = &[
    ("accessHosts", &[Set, AllowList]),
    ("accessIpList", &[Set, AllowList]),
    ("accessIpListAPI", &[Set, AllowList]),
    ("accessIpListIngress", &[Set, AllowList]),
    (
        "accessPortList",
        &[Unordered, AlwaysHolds(VM_PORTS), KeyedBy("port")],
    ),
    ("adminPass", &[Secret]),
    ("admins", &[Unordered]),
    (
        "allocationExternal",
        &[GuardedBy("masterAccessList"), IP_SPACE],
    ),
    ("bodymessage", &[Secret]),
    ("capabilities", &[Set]),
    ("certServer", &[MayHoldSecret]),
    (
        "clickhouseFilesConfiguration",
        &[Unordered, KeyedBy("path")],
    ),
    ("cloudInit", &[Secret]),
    ("dbName", &[Unordered]),
    ("dbOwner", &[NamesUser, UsesPart("users")]),
    ("disk", &[OnlyGrows]),
    ("domain", &[DnsName]),
    ("emails", &[Set]),
    ("gitPath", &[Sample, MayHoldSecret]),
    ("healthPath", &[MayHoldSecret]),
    ("imageVm", &[Example("Ubuntu_22-20G")]),
    ("ingressAnnotations", &[MayHoldSecret]),
    ("ingressExtraAnnotations", &[MayHoldSecret]),
    ("iniServerParams", &[MayHoldSecret]),
    ("internalAddrAccess", &[Address]),
    ("internalPortAccess", &[Set]),
    ("ipAddrPool", &[Fixed, Address]),
    ("ipSpaceName", &[GuardedBy("accessIpList"), IP_SPACE]),
    ("jsonEnv", &[Secret, Settings]),
    ("keyName", &[NamesLogin]),
    ("kvName", &[InsidePart("kvs")]),
    ("mainDns", &[Address]),
    ("masterAccessList", &[Set, AllowList]),
    ("masterIpSpace", &[GuardedBy("masterAccessList"), IP_SPACE]),
    ("models", &[Set]),
    ("needExternalAddressAPI", &[GuardedBy("accessIpListAPI")]),
    ("needFullUpdateSecret", &[ReplacesWhole]),
    ("networkProvider", &[Example("msk1")]),
    ("nsxtUid", &[RefersTo(ServiceId(22))]),
    ("operations", &[Set]),
    ("partitions", &[OnlyGrows]),
    ("password", &[Secret, Sample]),
    ("providerVdc", &[Example("Intel Cascade Lake 3.1")]),
    ("psqlUid", &[RefersTo(ServiceId(90))]),
    ("record", &[RecordValue, MayHoldSecret]),
    ("recordInput", &[Unordered, RecordValue, MayHoldSecret]),
    ("recordName", &[DnsName]),
    (RECORD_TYPE, &[Variant]),
    ("records", &[Unordered, KeyedBy("recordName")]),
    ("redisUid", &[RefersTo(ServiceId(91))]),
    ("refreshCert", &[OneTime]),
    ("registryPath", &[MayHoldSecret]),
    ("resourceDisk", &[OnlyGrows]),
    ("resourceRealm", &[PerInstallation]),
    ("s3BucketUid", &[RefersTo(ServiceId(13))]),
    ("s3Uid", &[RefersTo(ServiceId(12))]),
    ("schedule", &[Cron]),
    ("secondDns", &[Address]),
    ("secretData", &[Secret]),
    ("serviceUid", &[MayRefer]),
    ("slaveAccessList", &[Set, AllowList]),
    ("slaveIpSpace", &[GuardedBy("slaveAccessList"), IP_SPACE]),
    ("standbyPass", &[Secret]),
    (
        "storageConfig",
        &[
            KeyedBy("name"),
            Example(r#"[{"name":"SSD SDS","size":200}]"#),
        ],
    ),
    ("subUserName", &[NamesLogin]),
    ("teamName", &[InsidePart("teams")]),
    ("username", &[NamesLogin]),
    (
        "vIPConfigure",
        &[
            Unordered,
            KeyedBy("name"),
            ZeroReleases,
            Example(r#"[{"name":"internet-ipv4-v1","count":1}]"#),
        ],
    ),
    ("vdcUid", &[RefersTo(ServiceId(21))]),
    ("veleroUid", &[RefersTo(ServiceId(86))]),
    ("vmDisk", &[OnlyGrows]),
    ("workerConfiguration", &[Unordered, KeyedBy("groupName")]),
    ("zoneMastersForSlave", &[Set, Address]),
    ("zoneName", &[DnsName]),
];

/// Sub-resources that hold no data: deleting one loses nothing that an apply cannot bring back.
const DISPOSABLE: &[&str] = &["policy", "record", "sub_user", "user", "vdc"];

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

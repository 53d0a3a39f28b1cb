//! One spelling for the texts that mean the same.

use std::borrow::Cow;
use std::net::IpAddr;

use ipnet::IpNet;

/// What a text stands for, and so which of its spellings are equal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Spelling {
    /// Text, in which only the style of line endings means nothing.
    Text,
    /// A DNS name, in any letter case, and in Unicode or punycode.
    DnsName,
    /// An IP address, perhaps with a prefix length.
    Address,
    /// An address or a network that is let in. `192.0.2.1` is `192.0.2.1/32`.
    Network,
}

impl Spelling {
    /// How the value of a DNS record is spelled. With no type to go by, its shape must tell.
    pub(super) fn of_record(record_type: Option<&str>, value: &str) -> Self {
        match record_type.map(str::to_ascii_uppercase).as_deref() {
            Some("A" | "AAAA") => Self::Address,
            // The numbers and hexadecimal digits beside a name have no letter case either.
            Some("CNAME" | "MX" | "NS" | "PTR" | "SOA" | "SRV" | "SSHFP") => Self::DnsName,
            None if value.parse::<IpAddr>().is_ok() => Self::Address,
            None if names_a_host(value) => Self::DnsName,
            _ => Self::Text,
        }
    }

    /// The one spelling of `text`. What is not of this kind is treated as text.
    pub(super) fn canonical(self, text: &str) -> Cow<'_, str> {
        let respelled = match self {
            Self::Text => None,
            Self::DnsName => Some(dns_name(text)),
            Self::Address => network(text).map(|it| it.to_string()),
            Self::Network => network(text).map(|it| it.trunc().to_string()),
        };
        match respelled {
            Some(respelled) => respelled.into(),
            None if text.contains("\r\n") => text.replace("\r\n", "\n").into(),
            None => text.into(),
        }
    }
}

/// The one spelling of a DNS name.
pub(crate) fn dns_name(name: &str) -> String {
    punycode(name).unwrap_or_else(|| name.to_lowercase())
}

/// The ASCII form of a name that has other letters.
pub(super) fn punycode(name: &str) -> Option<String> {
    (!name.is_ascii()).then(|| idna::domain_to_ascii(name).ok())?
}

fn network(text: &str) -> Option<IpNet> {
    let text = text.trim();
    match text.split_once('/') {
        Some((address, length)) => IpNet::new(address.parse().ok()?, length.parse().ok()?).ok(),
        None => text.parse::<IpAddr>().ok().map(IpNet::from),
    }
}

/// Whether `value` is a full name with its final dot, perhaps after numbers: `10 mail.example.com.`.
fn names_a_host(value: &str) -> bool {
    let (numbers, name) = value.rsplit_once(' ').unwrap_or(("", value));
    let is_of_name = |it: char| it.is_alphanumeric() || "-_.".contains(it);
    numbers.chars().all(|it| it == ' ' || it.is_ascii_digit())
        && name.chars().all(is_of_name)
        && name.strip_suffix('.').is_some_and(|it| it.contains('.'))
}

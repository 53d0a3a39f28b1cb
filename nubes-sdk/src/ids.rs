//! The platform's identifiers. A UUID is read in either case and always written in lower case.

use std::fmt;

use serde::{Deserialize, Serialize};
use uuid::fmt::Hyphenated;

macro_rules! uid {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(try_from = "String", into = "String")]
        pub struct $name(Hyphenated);

        impl $name {
            /// Reads a hyphenated UUID; anything else, a name for one, gives `None`.
            pub fn parse(text: &str) -> Option<Self> {
                text.trim().parse().ok().map(Self)
            }
        }

        impl TryFrom<String> for $name {
            type Error = String;

            fn try_from(text: String) -> Result<Self, String> {
                Self::parse(&text).ok_or_else(|| format!("{text:?} is not a UUID"))
            }
        }

        impl From<$name> for String {
            fn from(uid: $name) -> Self {
                uid.to_string()
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

uid! {
    /// The id of an instance.
    InstanceUid
}

uid! {
    /// The id of one run of an operation on an instance.
    OperationUid
}

/// The id of a service in the catalog.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ServiceId(pub u32);

impl fmt::Display for ServiceId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

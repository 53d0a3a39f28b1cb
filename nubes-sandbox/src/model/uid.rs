//! UUIDs as the platform writes them.

use std::fmt;

use serde::{Deserialize, Serialize};
use uuid::Uuid;
use uuid::fmt::Hyphenated;

/// The id of an instance or an operation. It is shown in lower case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Uid(Uuid);

impl Uid {
    /// The placeholder that some forms have as a reference's default.
    pub const NIL: Self = Self(Uuid::nil());

    pub fn random() -> Self {
        Self(Uuid::new_v4())
    }

    /// Reads the hyphenated form, in either case.
    pub fn parse(text: &str) -> Option<Self> {
        let sized = Some(text).filter(|text| text.len() == Hyphenated::LENGTH)?;
        Uuid::try_parse(sized).ok().map(Self)
    }

    /// A number from which to derive what must look random yet stay the same.
    pub fn seed(self) -> u64 {
        self.0.as_u64_pair().1
    }

    /// The id of this one's `nth` stage or value.
    pub fn child(self, nth: usize) -> Self {
        Self(Uuid::from_u128(self.0.as_u128() ^ (nth as u128 + 1)))
    }
}

impl TryFrom<String> for Uid {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::parse(&text).ok_or_else(|| format!("{text:?} is not a UUID"))
    }
}

impl From<Uid> for String {
    fn from(uid: Uid) -> Self {
        uid.to_string()
    }
}

impl fmt::Display for Uid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

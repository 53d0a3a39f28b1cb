//! How the sandbox behaves.

use std::collections::BTreeSet;
use std::fmt;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Quirk;

pub(crate) const DEFAULT_TOKEN: &str = "nubes-sandbox-token";

/// The sandbox's settings. All but `listen` and `state_file` may change while it runs.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// A loopback address. The default takes any free port.
    #[serde(skip)]
    pub listen: SocketAddr,
    /// The file that keeps instances and operations between runs.
    #[serde(skip)]
    pub state_file: Option<PathBuf>,
    /// The bearer token that calls must carry.
    #[serde(skip)]
    pub token: Token,
    /// How long a job takes. At zero it has ended by the time `/run` answers.
    #[serde(with = "duration_text")]
    pub job_length: Duration,
    /// The delay before each API call is handled.
    #[serde(with = "duration_text")]
    pub latency: Duration,
    /// Added to the catalog's operation and parameter ids, as on another installation.
    pub id_shift: u32,
    /// Whether numbers and booleans in `state.params` read back as strings.
    pub scalars_as_strings: bool,
    /// How long an organization, vDC and the like must stay suspended before a delete.
    #[serde(with = "duration_text")]
    pub deletion_wait: Duration,
    /// The switches that are on.
    pub quirks: BTreeSet<Quirk>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            listen: (Ipv4Addr::LOCALHOST, 0).into(),
            state_file: None,
            token: Token::default(),
            job_length: Duration::ZERO,
            latency: Duration::ZERO,
            id_shift: 0,
            scalars_as_strings: false,
            deletion_wait: Duration::ZERO,
            quirks: BTreeSet::new(),
        }
    }
}

impl Settings {
    pub(crate) fn has(&self, quirk: Quirk) -> bool {
        self.quirks.contains(&quirk)
    }
}

/// Which bearer tokens are accepted.
#[derive(Clone, PartialEq, Eq)]
pub enum Token {
    /// Any that is not empty.
    Any,
    /// This one alone.
    Only(String),
}

impl Default for Token {
    fn default() -> Self {
        Self::Only(DEFAULT_TOKEN.to_owned())
    }
}

impl Token {
    pub(crate) fn accepts(&self, token: &str) -> bool {
        match self {
            Self::Any => !token.is_empty(),
            Self::Only(only) => only == token,
        }
    }

    pub(crate) fn example(&self) -> &str {
        match self {
            Self::Any => DEFAULT_TOKEN,
            Self::Only(only) => only,
        }
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Any => "Any",
            Self::Only(_) => "Only(..)",
        })
    }
}

/// Durations in JSON are text such as `250ms` or `14days`.
pub(crate) mod duration_text {
    use std::time::Duration;

    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(duration: &Duration, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(&humantime::format_duration(*duration))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Duration, D::Error> {
        humantime::parse_duration(&String::deserialize(from)?).map_err(de::Error::custom)
    }
}

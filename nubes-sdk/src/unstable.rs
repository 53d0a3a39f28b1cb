//! What only the project's own frontends, sandbox and generator need. Any release may change it.
#![allow(missing_docs)]

pub mod terminal {
    pub use crate::terminal::*;
}

pub mod contract {
    pub use crate::contract::*;
}

pub mod value {
    pub use crate::value::field::{Field, Kind, OperationKind};
    pub use crate::value::model::{Lookup, Object, Value};
    pub use crate::value::number::Decimal;
    pub use crate::value::rules::Rules;
    pub use crate::value::secret::MASK;
    pub use crate::value::size::{MAX_BYTES, check_size, too_large};
    pub use crate::value::walk::Place;
}

pub mod client {
    pub use crate::client::*;
}

pub mod operation {
    pub use crate::operation::*;
}

pub mod resource {
    pub use crate::resource::*;
}

#[cfg(feature = "modifiers")]
pub mod modifier {
    pub use crate::modifier::kind::Modifier;
    pub use crate::modifier::overlay::Overlay;
}

pub mod cloud {
    pub use crate::cloud::client::Call;
    pub use crate::cloud::load::*;
    pub use crate::cloud::selection::service_id;
    pub use crate::cloud::target::works_without_state;
    pub use crate::cloud::*;

    pub mod plugin {
        pub use crate::cloud::plugin::*;
    }

    pub mod task {
        pub use crate::cloud::task::*;
    }
}

#[cfg(feature = "tools")]
pub mod tools {
    pub use crate::tools::*;
}

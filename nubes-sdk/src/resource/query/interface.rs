//! What a frontend sees of the things that have no state.

use std::collections::BTreeMap;
use std::sync::Arc;

use async_trait::async_trait;

use crate::client::InstanceRow;
use crate::resource::{Context, Schema};
use crate::value::Object;
use crate::{Error, ErrorKind, Result};

/// Something with a name and attributes.
pub trait Declared: Send + Sync {
    /// The name without a frontend's prefix.
    fn name(&self) -> &str;

    /// The arguments and, as computed attributes, the results.
    fn schema(&self) -> &Schema;

    /// Checks the arguments offline. Unknown values pass.
    fn validate(&self, config: &Object) -> Result<()>;
}

/// A read of the platform.
#[async_trait]
pub trait Source: Declared {
    /// The results, together with the arguments as they were given. Writes nothing.
    async fn read(&self, cx: &Context, config: &Object) -> Result<Object>;
}

/// A search for what the resource type of the same name could import.
#[async_trait]
pub trait Listing: Declared {
    /// The instances that pass the filters in `config`, by name.
    async fn list(&self, cx: &Context, config: &Object) -> Result<Vec<InstanceRow>>;
}

/// An operation that is run on request.
#[async_trait]
pub trait Action: Declared {
    /// Runs it to its end.
    async fn invoke(&self, cx: &Context, config: &Object) -> Result<()>;
}

/// Things of one kind, by name.
pub struct Registry<T: ?Sized>(BTreeMap<String, Arc<T>>);

impl<T: Declared + ?Sized> Registry<T> {
    /// The one of that name.
    pub fn get(&self, name: &str) -> Result<&Arc<T>> {
        self.0.get(name).ok_or_else(|| {
            Error::new(
                ErrorKind::InvalidInput,
                format!("nothing of this kind is called {name:?}"),
            )
        })
    }

    /// Whether there is one of that name.
    pub fn contains(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// All of them, by name.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<T>> {
        self.0.values()
    }
}

impl<T: Declared + ?Sized> FromIterator<Arc<T>> for Registry<T> {
    fn from_iter<I: IntoIterator<Item = Arc<T>>>(items: I) -> Self {
        Self(
            items
                .into_iter()
                .map(|item| (item.name().to_owned(), item))
                .collect(),
        )
    }
}

impl<T: ?Sized> Clone for Registry<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

//! An account as a configuration to import, in no frontend's language.

mod draft;
mod gather;
mod labels;
mod link;
mod render;

use std::sync::Arc;

use futures_util::future::try_join_all;

pub use self::labels::Labels;
use crate::modifier::Modifier;
use crate::resource::query::is_about_one_instance;
use crate::resource::{Context, Engine};
use crate::value::Value;
use crate::{Result, Selection};

/// A configuration that describes what exists.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Export {
    /// The values that the user supplies.
    pub variables: Vec<Variable>,
    /// The resources, each after those that it refers to.
    pub resources: Vec<Exported>,
    /// What was left out, and why.
    pub notes: Vec<String>,
}

/// A value that the configuration does not hold.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Variable {
    /// An identifier that is unique in the export.
    pub name: String,
    /// What it is for.
    pub description: String,
    /// Whether it is a secret.
    pub sensitive: bool,
    /// Why it needs a value, if it does. Otherwise its default is null, which leaves it unmanaged.
    pub required_because: Option<String>,
}

/// A resource's place in the configuration.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Address {
    /// The resource type, without a frontend's prefix.
    pub type_name: String,
    /// An ASCII identifier that is unique within the type.
    pub label: String,
}

/// One resource.
#[derive(Debug, Clone, PartialEq)]
pub struct Exported {
    /// Its address.
    pub address: Address,
    /// The id to import it by.
    pub import_id: String,
    /// Its attributes, in the order of its schema.
    pub attributes: Vec<(String, Expr)>,
    /// Those of its attributes that only give order. An import leaves them null.
    pub order_only: Vec<String>,
}

/// An attribute's value.
#[derive(Debug, Clone, PartialEq)]
pub enum Expr {
    /// Text, a number, a boolean or null.
    Scalar(Value),
    /// A list.
    List(Vec<Expr>),
    /// An object.
    Object(Vec<(String, Expr)>),
    /// The JSON text of a value.
    Json(Box<Expr>),
    /// An attribute of another resource, or an item of one that is a list.
    Reference {
        /// The resource.
        to: Address,
        /// Its attribute.
        attribute: String,
        /// The item's position.
        index: Option<usize>,
    },
    /// The variable of this name.
    Variable(String),
}

/// Reads the instances in `selection`, with their sub-resources and active `modifiers`.
/// Deleted instances and records that were never created are left out. No secret is kept.
///
/// # Errors
/// Any failed read, since a partial export would pass for a whole one.
pub async fn export(
    cx: &Context,
    engine: &Engine,
    modifiers: &[Arc<Modifier>],
    selection: &Selection,
) -> Result<Export> {
    let rows = selection.read_without_ages(cx, engine.catalog()).await?;
    let reads = try_join_all(rows.iter().map(|row| cx.instance_of(row))).await;
    let instances = reads.map_err(|error| {
        if !is_about_one_instance(&error) {
            return error;
        }
        error.map_message(|cause| {
            format!(
                "{cause}
To export the rest, name it in --exclude."
            )
        })
    })?;

    let (drafts, notes) = gather::gather(cx, engine, modifiers, &instances).await?;
    let links = link::Links::new(&drafts);
    Ok(render::render(&drafts, &links, notes))
}

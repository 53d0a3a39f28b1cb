//! Which values a program, or a state, marks as secret.

use std::collections::BTreeSet;

use nubes_sdk::Path;
use nubes_sdk::unstable::operation::Redactor;
use nubes_sdk::unstable::resource::Schema;
use nubes_sdk::unstable::value::Place;

use super::{Leaf, Properties};

/// The attributes that came as secrets.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Secrets(BTreeSet<Path>);

impl Secrets {
    pub(super) fn mark(&mut self, path: Path) {
        self.0.insert(path);
    }

    pub(super) fn is_marked(&self, path: &Path) -> bool {
        self.0.contains(path)
    }

    /// Whether `path`, or the object that it is a member of, is secret.
    pub fn covers(&self, path: &Path) -> bool {
        let mut marked = self.0.iter();
        marked.any(|outer| path.names().starts_with(outer.names()))
    }

    /// What is secret in either.
    pub fn and(&self, other: &Self) -> Self {
        Self(&self.0 | &other.0)
    }

    /// Whether a secret input is one that the engine does not mask in outputs like `state_params`.
    pub(super) fn may_be_echoed(&self, schema: &Schema) -> bool {
        let is_masked = |leaf: &Leaf<'_>| leaf.attribute.field.iter().any(|field| field.secret);
        !self.0.is_empty()
            && Leaf::all(schema)
                .iter()
                .any(|leaf| self.covers(&leaf.path) && !is_masked(leaf))
    }
}

impl Properties {
    /// Keeps the secret inputs out of errors and progress.
    pub fn conceal(&self, schema: &Schema, redactor: &Redactor) {
        let mut leaves = Leaf::all(schema);
        leaves.retain(|leaf| self.secrets.covers(&leaf.path));
        for leaf in leaves {
            let given = leaf.get(&self.values);
            let parsed = leaf.attribute.field.as_ref().map(|it| it.normalize(given));
            leaf.attribute.conceal(given, redactor);
            // We mark these ourselves, so the mark says nothing of each part: the engine's rule does.
            let is_ours = leaf.is_sensitive || leaf.attribute.exposes_credentials(given);
            let is_secret = |text: &String| !is_ours || redactor.has(text);
            for value in parsed.iter().chain([given]).filter(|it| !it.is_null()) {
                for text in value.scalars().into_iter().filter(is_secret) {
                    redactor.add(&text);
                    let offered =
                        (leaf.attribute.field.iter()).flat_map(|it| it.respellings(&text));
                    offered.for_each(|spelling| redactor.add(&spelling));
                    // A message cuts a long value short, and it is then no longer found whole.
                    redactor.add(&Place::default().show(&text.into()));
                }
                if value.is_known() {
                    redactor.add(&Place::default().show(value));
                }
            }
        }
    }
}

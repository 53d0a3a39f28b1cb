//! The blocks of all states of a team.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::values::{self, Values};
use super::{Block, Kind, Name, Resource, own};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Configuration {
    /// Each comes after those that it refers to.
    pub blocks: Vec<Block>,
    pub renames: Vec<Rename>,
}

/// A block's change of name.
#[derive(Debug, Clone, PartialEq)]
pub struct Rename {
    pub label: String,
    pub from: String,
    pub to: String,
    pub how: Renaming,
}

/// What the host is told of a rename.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Renaming {
    #[default]
    Untold,
    /// A `moved` block, or an alias in Pulumi.
    Moved,
    /// A `removed` block with `destroy = false` for the old name.
    Removed,
}

impl Configuration {
    pub fn block(&self, label: &str) -> Option<&Block> {
        self.blocks.iter().find(|it| it.label == label)
    }

    pub fn block_mut(&mut self, label: &str) -> Option<&mut Block> {
        self.blocks.iter_mut().find(|it| it.label == label)
    }

    pub fn in_state(&self, state: usize) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(move |it| it.state == state)
    }

    /// Adds `block`, or replaces the one of its label. Does nothing if a reference would dangle.
    pub fn put(&mut self, block: Block) {
        let targets = values::references(&block.values);
        if targets.iter().any(|label| self.block(label).is_none()) {
            return;
        }
        match self.block_mut(&block.label) {
            Some(old) => *old = block,
            None => self.blocks.push(block),
        }
    }

    pub fn set(&mut self, label: &str, patch: &Values) {
        if let Some(mut block) = self.block(label).cloned() {
            values::merge(&mut block.values, patch);
            self.put(block);
        }
    }

    /// Removes a block, and those that refer to it. One in another state stays, with a plain name.
    pub fn remove(&mut self, label: &str) {
        let Some(state) = self.block(label).map(|it| it.state) else {
            return;
        };
        for user in self.users_of(label) {
            if user.state == state {
                self.remove(&user.label);
            } else if self.block(&user.label).is_some() {
                let values = self.resolve(&user.values, |target| target.label == label);
                self.put(Block { values, ..user });
            }
        }
        self.blocks.retain(|it| it.label != label);
    }

    pub fn rename(&mut self, label: &str, how: Renaming) {
        let to = format!("{label}_r{}", self.renames.len() + 1);
        if let Some(block) = self.block_mut(label) {
            let from = std::mem::replace(&mut block.name, to.clone());
            let label = label.to_owned();
            self.renames.push(Rename {
                label,
                from,
                to,
                how,
            });
        }
    }

    pub fn renames_of(&self, label: &str) -> Vec<&Rename> {
        self.renames.iter().filter(|it| it.label == label).collect()
    }

    /// The block and the attribute that `value` refers to, if it is a reference.
    pub fn follow<'a>(&self, value: &'a Value) -> Option<(&Block, &'a str)> {
        let (label, attribute) = values::reference(value.as_str()?)?;
        Some((self.block(label)?, attribute))
    }

    /// The blocks that refer to `label` directly.
    pub fn users_of(&self, label: &str) -> Vec<Block> {
        let refers = |it: &&Block| values::references(&it.values).iter().any(|it| it == label);
        self.blocks.iter().filter(refers).cloned().collect()
    }

    /// The block `label` and all that it refers to, at any depth.
    pub fn with_ancestors(&self, label: &str) -> Vec<&Block> {
        let Some(block) = self.block(label) else {
            return Vec::new();
        };
        let parents = values::references(&block.values);
        let ancestors = parents.iter().flat_map(|it| self.with_ancestors(it));
        std::iter::once(block).chain(ancestors).collect()
    }

    /// `values` with a literal for each reference to a block that `which` accepts.
    ///
    /// An id becomes the instance's name. A password, which only the platform knows, becomes
    /// `password of PARENT/NAME`.
    pub fn resolve(&self, values: &Values, which: impl Fn(&Block) -> bool) -> Values {
        values::map_strings(values, &mut |text| {
            let value = Value::from(text);
            match self.follow(&value) {
                Some((target, attribute)) if which(target) => self.literal(target, attribute),
                _ => value,
            }
        })
    }

    fn literal(&self, target: &Block, attribute: &str) -> Value {
        let values = self.resolve(&target.values, |_| true);
        match attribute {
            "id" => values::get(&values, own::NAME).clone(),
            "password" => format!("password of {}", Name::of(target.kind, &values).path()).into(),
            _ => values::get(&values, attribute).clone(),
        }
    }

    /// The name of what has these values, which may hold references.
    pub fn name_of(&self, kind: &Kind, values: &Values) -> Name {
        Name::of(kind, &self.resolve(values, |_| true))
    }

    pub fn resources(&self, state: usize) -> Vec<Resource> {
        let resource = |block: Block| Resource {
            name: self.name_of(block.kind, &block.values),
            values: self.resolve(&block.values, |_| true),
            label: block.label,
            address: block.name,
            kind: block.kind,
        };
        let blocks = self.in_state(state).flat_map(Block::expand);
        blocks.map(resource).collect()
    }
}

//! One block of a configuration, and the resources that it stands for.

use serde_json::Value;

use super::values::{self, Values};
use super::{Configuration, Kind, Name, own};

/// Keys of a block's values that are for the host, not for the provider.
pub mod option {
    /// Each holds a list of names, and makes a resource for each.
    pub const COUNT: &str = "count";
    pub const FOR_EACH: &str = "for_each";
    pub const DEPENDS_ON: &str = "depends_on";
    /// Puts the block on a second provider with the same settings.
    pub const ALIAS: &str = "alias";
    /// An attribute that Terraform's plan does not know while its value is new.
    pub const UNKNOWN: &str = "unknown";
    pub const CREATE_FIRST: &str = "create_before_destroy";
    pub const PREVENT_DESTROY: &str = "prevent_destroy";
    pub const RETAIN: &str = "retain_on_delete";
    pub const DELETE_FIRST: &str = "delete_before_replace";

    /// Has the host apply its flags, and ignore every other change.
    pub const FLAGS_ONLY: &str = "flags_only";

    pub const ALL: [&str; 10] = [
        FLAGS_ONLY,
        COUNT,
        FOR_EACH,
        DEPENDS_ON,
        ALIAS,
        UNKNOWN,
        CREATE_FIRST,
        PREVENT_DESTROY,
        RETAIN,
        DELETE_FIRST,
    ];
}

#[derive(Debug, Clone, PartialEq)]
pub struct Block {
    /// What a script calls it, also after a rename.
    pub label: String,
    /// What the host calls it.
    pub name: String,
    pub kind: &'static Kind,
    /// The number of its state.
    pub state: usize,
    /// Its attributes and options.
    pub values: Values,
}

/// One entry that a state should have.
#[derive(Debug, Clone)]
pub struct Resource {
    pub label: String,
    /// The block's name, with `[0]` or `["key"]` if it repeats.
    pub address: String,
    pub kind: &'static Kind,
    pub name: Name,
    /// Attributes and options. A reference to an id has become the instance's name.
    pub values: Values,
}

impl Block {
    /// The values that the provider gets.
    pub fn attributes(&self) -> Values {
        let mut attributes = self.values.clone();
        attributes.retain(|key, _| !option::ALL.contains(&key.as_str()));
        attributes
    }

    /// The attributes whose changes the host is to ignore.
    pub fn ignored(&self) -> Vec<String> {
        let mut names = Vec::from_iter(self.attributes().keys().cloned());
        names.retain(|it| self.is_on(option::FLAGS_ONLY) && !own::FLAGS.contains(&it.as_str()));
        names
    }

    pub fn is_on(&self, flag: &str) -> bool {
        values::is_on(&self.values, flag)
    }

    /// The blocks of its own state that it names in `depends_on`.
    pub fn dependencies<'a>(&self, configuration: &'a Configuration) -> Vec<&'a Self> {
        let named = values::get(&self.values, option::DEPENDS_ON).as_array();
        let found = named
            .into_iter()
            .flatten()
            .filter_map(|it| configuration.follow(it));
        let blocks = found.map(|(block, _)| block);
        blocks.filter(|it| it.state == self.state).collect()
    }

    /// `count` or `for_each`, and its list of names.
    pub fn repetition(&self) -> Option<(&'static str, &Vec<Value>)> {
        let list = |key| Some((key, self.values.get(key)?.as_array()?));
        list(option::COUNT).or_else(|| list(option::FOR_EACH))
    }

    /// A block that does not repeat for each of its resources, named by its address.
    pub fn expand(&self) -> Vec<Self> {
        let (Some((key, names)), Some(attribute)) = (self.repetition(), self.kind.name_attribute())
        else {
            return vec![self.clone()];
        };
        let one = |(index, name): (usize, &Value)| {
            let mut block = self.clone();
            block.values.remove(key);
            block.values.insert(attribute.to_owned(), name.clone());
            block.name = match key {
                option::COUNT => format!("{}[{index}]", self.name),
                _ => format!("{}[{name}]", self.name),
            };
            block
        };
        names.iter().enumerate().map(one).collect()
    }

    /// Whether `address` is this block, or one of its resources.
    pub fn has(&self, address: &str) -> bool {
        address.split('[').next() == Some(&self.name)
    }
}

//! Writing a new block, and the blocks that it needs.

use std::collections::BTreeMap;

use serde_json::Value;

use super::Draft;
use crate::model::values::{self, Values};
use crate::model::{Block, Kind, Role, option, own};
use crate::script::{Errand, Host, Line};

/// The label to use for each kind, so that a database and its owner are on one server.
pub type Family = BTreeMap<String, String>;

impl Draft {
    /// A kind of the theme that `is_fit`. A modifier comes once.
    pub(super) fn kind(&mut self, is_fit: impl Fn(&Kind) -> bool) -> Option<&'static Kind> {
        let is_used = |kind: &Kind| self.configuration.blocks.iter().any(|it| it.kind == kind);
        let mut kinds = Vec::from_iter(Kind::all());
        kinds.retain(|it| it.themes.iter().any(|theme| theme == self.theme) && is_fit(it));
        kinds.retain(|it| !(matches!(it.role, Role::Modifier { .. }) && is_used(it)));
        self.pick(&kinds)
    }

    /// Adds a block. `extra` is merged into its values.
    pub(super) fn add(&mut self, kind: &'static Kind, state: usize, extra: &Values) -> Block {
        self.add_to(&mut Family::new(), kind, state, extra)
    }

    /// Adds a block that refers to `outer`, in the same state.
    pub(super) fn add_inside(&mut self, outer: &Block, kind: &'static Kind) -> Block {
        let ancestors = self.configuration.with_ancestors(&outer.label).into_iter();
        let mut family =
            Family::from_iter(ancestors.map(|it| (it.kind.kind.clone(), it.label.clone())));
        self.add_to(&mut family, kind, outer.state, &Values::new())
    }

    fn add_to(
        &mut self,
        family: &mut Family,
        kind: &'static Kind,
        state: usize,
        extra: &Values,
    ) -> Block {
        let mut values = self.values(family, kind);
        let label = format!("{}_{}", kind.kind, self.numbers);
        if self.host != Host::Nubes {
            values.extend(self.flags(kind));
        }
        values::merge(&mut values, &self.numbered(extra));
        self.make_victim(kind, &values);
        self.write(Line::Add {
            label: label.clone(),
            kind: kind.kind.clone(),
            state,
            values,
        });
        let block = self
            .configuration
            .block(&label)
            .expect("it refers to blocks")
            .clone();
        self.jobs.push((block.clone(), "create"));
        block
    }

    /// The kind's valid values, with a new number. What they refer to is added if need be.
    pub(super) fn values(&mut self, family: &mut Family, kind: &'static Kind) -> Values {
        for needed in values::references(&kind.values) {
            if !family.contains_key(&needed) {
                let label = self.relative(family, &needed);
                let ancestors = self.configuration.with_ancestors(&label);
                family.extend(
                    ancestors
                        .iter()
                        .map(|it| (it.kind.kind.clone(), it.label.clone())),
                );
            }
        }
        self.numbers += 1;
        let linked = values::map_strings(&kind.values, &mut |text| match values::reference(text) {
            Some((needed, _)) => text.replacen(needed, &family[needed], 1).into(),
            None => text.into(),
        });
        self.numbered(&linked)
    }

    pub(super) fn numbered(&self, values: &Values) -> Values {
        values::map_strings(values, &mut |text| {
            text.replace('#', &self.numbers.to_string()).into()
        })
    }

    /// A block of the kind `needed` that agrees with `family`.
    fn relative(&mut self, family: &mut Family, needed: &str) -> String {
        let agrees = |it: &&Block| {
            family
                .get(&it.kind.kind)
                .is_none_or(|label| *label == it.label)
        };
        let mut blocks = self.configuration.blocks.clone();
        blocks.retain(|it| it.kind.kind == needed && it.repetition().is_none() && it.state == 0);
        blocks.retain(|it| {
            self.configuration
                .with_ancestors(&it.label)
                .iter()
                .all(agrees)
        });
        if let Some(block) = self.pick(&blocks) {
            return block.label;
        }
        let kind = Kind::named(needed).expect("kinds.yaml refers to its own kinds");
        // What lies in something of the second state belongs to that too.
        let parents = values::references(&kind.values)
            .into_iter()
            .filter_map(|it| family.get(&it));
        let state = parents
            .filter_map(|it| self.configuration.block(it))
            .map(|it| it.state)
            .max();
        self.add_to(family, kind, state.unwrap_or(0), &Values::new())
            .label
    }

    /// An operation that erases needs something to erase, so its instance is applied first.
    fn make_victim(&mut self, kind: &Kind, values: &Values) {
        if let Some(errand) = victim(kind, values) {
            if self.host == Host::Nubes {
                self.build_in_portal();
            } else {
                self.apply(0);
            }
            self.write(Line::Colleague(errand));
        }
    }

    /// Has a colleague create the blocks that are new.
    pub(super) fn build_in_portal(&mut self) {
        for (block, _) in std::mem::take(&mut self.jobs) {
            self.write(Line::Colleague(Errand::Create(block.label)));
        }
    }

    /// Flags and options, as the team's habits have them.
    fn flags(&mut self, kind: &Kind) -> Values {
        let is_thing = kind.name_attribute().is_some();
        let is_terraform = self.host != Host::Pulumi;
        // What is most often kept is the data inside a server.
        let keenness = if kind.is_data() && !kind.is_instance() {
            2.5
        } else {
            0.7
        };
        let keeps = kind.role != Role::Operation && self.chance(self.habits.keeps * keenness);
        let flags = [
            (own::KEEP, true, f64::from(keeps)),
            (own::DELETE, kind.is_data() && !keeps, self.habits.deletes),
            (
                own::DELETE_CONTENTS,
                kind.is_instance() && kind.is_data(),
                self.habits.deletes_contents,
            ),
            (own::ADOPT, is_thing, self.habits.adopts),
            (
                option::CREATE_FIRST,
                is_terraform,
                self.habits.creates_first,
            ),
            (
                option::PREVENT_DESTROY,
                is_terraform && kind.is_data(),
                0.02,
            ),
            (
                option::RETAIN,
                !is_terraform && is_thing,
                self.habits.keeps / 2.0,
            ),
            (option::DELETE_FIRST, !is_terraform && is_thing, 0.3),
        ];
        let mut values = Values::new();
        for (name, applies, probability) in flags {
            if applies && self.chance(probability) {
                values.insert(name.to_owned(), Value::Bool(true));
            }
        }
        values
    }
}

/// The errand that makes what an operation with these values erases.
pub fn victim(kind: &Kind, values: &Values) -> Option<Errand> {
    let victim = kind.erases.as_ref()?;
    let mut own = victim.values.clone();
    own.insert(
        Kind::named(&victim.kind)?.anchor.clone(),
        values[&kind.anchor].clone(),
    );
    Some(Errand::Add {
        kind: victim.kind.clone(),
        values: own,
    })
}

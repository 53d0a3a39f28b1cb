//! Keeping track of each block as it was last applied. Much advice starts from there.

use anyhow::Result;

use super::Player;
use crate::judge::{Step, mismatches};
use crate::model::{Block, Configuration, Platform, Resource, option, own};

impl Player<'_> {
    pub(super) fn note_stored(&mut self, step: &Step) -> Result<()> {
        let state = step.state();
        let entries = self.stack(state)?.entries().unwrap_or_default();
        let configuration = &step.goal.configuration;
        let reached = step
            .goal
            .run
            .target
            .as_ref()
            .map(|it| configuration.with_ancestors(it));
        for block in &configuration.blocks {
            let is_new = self.stored.block(&block.label).is_none();
            let is_reached = reached.as_ref().is_none_or(|all| all.contains(&block));
            let mut resources = step.resources.iter().filter(|it| it.label == block.label);
            let is_there = resources.all(|it| {
                mismatches(&step.evidence.after, &it.name, &it.values)
                    .is_some_and(|codes| codes.is_empty())
                    && entries.iter().any(|entry| entry.address == it.address)
            });
            let is_own = block.state == state && is_reached && !step.goal.is_destroy;
            if is_new || (is_own && (step.outcome.is_success || is_there)) {
                let mut block = block.clone();
                block.values.remove(own::TIMEOUT);
                block.values.remove(option::FLAGS_ONLY);
                self.stored.put(block);
            }
        }
        // A `moved` block takes effect even in an apply that fails.
        for block in configuration.in_state(state) {
            let is_held = |block: &Block| entries.iter().any(|it| block.has(&it.address));
            if let Some(old) = self
                .stored
                .block_mut(&block.label)
                .filter(|it| !is_held(it))
            {
                old.name.clone_from(&block.name);
            }
        }
        Ok(())
    }

    /// The stored blocks that the state still holds, and all of the other states. A reference to a
    /// block that has left becomes a plain name.
    pub(super) fn held_blocks(&mut self, state: usize) -> Result<Configuration> {
        let entries = self.stack(state)?.entries().unwrap_or_default();
        let has_left = |block: &Block| {
            block.state == state && !entries.iter().any(|it| block.has(&it.address))
        };
        let mut held = Configuration::default();
        for block in self.stored.blocks.iter().filter(|it| !has_left(it)) {
            let values = self.stored.resolve(&block.values, has_left);
            held.put(Block {
                values,
                ..block.clone()
            });
        }
        Ok(held)
    }

    /// The same, written so that an apply changes nothing but flags.
    pub(super) fn held_blocks_as_they_are(&mut self, state: usize) -> Result<Configuration> {
        let mut held = self.held_blocks(state)?;
        for block in &mut held.blocks {
            block
                .values
                .insert(option::FLAGS_ONLY.to_owned(), true.into());
            block.values.remove(option::UNKNOWN);
        }
        Ok(held)
    }

    /// Whether the state has an instance that was erased with its container. It still reads as
    /// running, and only the platform's support can clear it.
    pub(super) fn has_erased_instance(&mut self, state: usize) -> Result<bool> {
        let platform = Platform::of(&self.sandbox);
        let mut resources = self.held_blocks(state)?.resources(state);
        resources.extend(self.configuration.resources(state));
        let is_erased = |name: &str| platform.instance(name).is_some_and(|it| it.erased);
        let refers = |it: &Resource| {
            it.values
                .values()
                .filter_map(|it| it.as_str())
                .any(is_erased)
        };
        Ok(resources
            .iter()
            .any(|it| is_erased(&it.name.instance) || refers(it)))
    }
}

//! Keeping track of each block as it was last applied. Much advice starts from there.

use anyhow::Result;

use super::Player;
use crate::judge::{Step, mismatches};
use crate::model::{Block, Configuration, own};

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

    /// The stored blocks that the state still holds, with all that they refer to.
    pub(super) fn held_blocks(&mut self, state: usize) -> Result<Configuration> {
        let entries = self.stack(state)?.entries().unwrap_or_default();
        let is_held = |block: &&Block| entries.iter().any(|it| block.has(&it.address));
        let held = self.stored.in_state(state).filter(is_held);
        let needed = Vec::from_iter(held.flat_map(|it| self.stored.with_ancestors(&it.label)));
        let mut blocks = self.stored.clone();
        blocks
            .blocks
            .retain(|it| it.state != state || needed.contains(&it));
        Ok(blocks)
    }
}

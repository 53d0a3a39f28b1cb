//! Taking an edit back, which is how a user follows all advice to write another value.

use anyhow::Result;

use super::Player;
use super::recover::Trouble;
use crate::hosts::Goal;
use crate::judge::mismatches;
use crate::model::values::{self, squash};
use crate::model::{Configuration, Platform, Resource, own};

impl Player<'_> {
    /// Takes back the least that could be at fault. Gives false if nothing is left to take back.
    pub(super) fn revert(&mut self, goal: &mut Goal, trouble: &Trouble<'_>) -> Result<bool> {
        if goal.is_destroy {
            return Ok(false);
        }
        if goal.run.replace.take().is_some() {
            return Ok(true);
        }
        let platform = Platform::of(&self.sandbox);
        let held = self.held_blocks(goal.run.state)?;
        let before = goal.configuration.clone();
        let configuration = &mut goal.configuration;
        let is_new = |it: &&Resource| held.block(&it.label).is_none();

        // Each of these is tried only if those before it have changed nothing.
        for resource in trouble.about.iter().filter(is_new).take(1) {
            configuration.remove(&resource.label);
        }
        for resource in &trouble.about {
            if *configuration == before {
                restore(configuration, &held, &resource.label);
            }
        }
        if *configuration == before {
            for block in held.in_state(goal.run.state) {
                restore(configuration, &held, &block.label);
            }
        }
        for resource in &trouble.about {
            if *configuration == before {
                take_live_values(configuration, &platform, resource);
            }
        }
        if let (true, Some(resource)) = (*configuration == before, trouble.about.first()) {
            configuration.remove(&resource.label);
        }
        goal.run.target = None;
        Ok(goal.configuration != before)
    }

    /// Gives false unless it is a destroy, and a block that the error names has an edit.
    pub(super) fn revert_before_destroy(
        &mut self,
        goal: &mut Goal,
        trouble: &Trouble<'_>,
    ) -> Result<bool> {
        let held = self.held_blocks(goal.run.state)?;
        let before = goal.configuration.clone();
        for resource in trouble.about.iter().filter(|_| goal.is_destroy) {
            match held.block(&resource.label) {
                Some(_) => restore(&mut goal.configuration, &held, &resource.label),
                None => goal.configuration.remove(&resource.label),
            }
        }
        Ok(goal.configuration != before)
    }
}

/// Puts the block `label` back as `held` has it, with those that it needs. Its flags stay as they are.
fn restore(configuration: &mut Configuration, held: &Configuration, label: &str) {
    for block in held.with_ancestors(label).into_iter().rev() {
        let mut block = block.clone();
        match configuration.block(&block.label) {
            Some(_) if block.label != label => continue,
            Some(now) => {
                block
                    .values
                    .retain(|name, _| !own::FLAGS.contains(&name.as_str()));
                let flags = now
                    .values
                    .iter()
                    .filter(|(name, _)| own::FLAGS.contains(&name.as_str()));
                block
                    .values
                    .extend(flags.map(|(name, value)| (name.clone(), value.clone())));
            }
            None => {}
        }
        configuration.put(block);
    }
    let name = held.block(label).map(|it| &it.name);
    if let Some(first) = configuration
        .renames
        .iter()
        .position(|it| Some(&it.from) == name)
    {
        let later = configuration.renames.split_off(first);
        configuration
            .renames
            .extend(later.into_iter().filter(|it| it.label != label));
    }
}

/// Writes the plain values that the platform has in place of those that differ.
fn take_live_values(configuration: &mut Configuration, platform: &Platform, resource: &Resource) {
    let live = platform.values(&resource.name).unwrap_or_default();
    let codes = mismatches(platform, &resource.name, &resource.values).unwrap_or_default();
    let Some(block) = configuration.block_mut(&resource.label) else {
        return;
    };
    for (name, value) in &mut block.values {
        let is_plain = !value.is_object() && !value.is_array();
        if is_plain && codes.iter().any(|code| squash(code) == squash(name)) {
            *value = values::get(&live, name).clone();
        }
    }
}

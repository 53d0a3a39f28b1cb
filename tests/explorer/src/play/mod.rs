//! Playing one script against a sandbox of its own.

mod command;
mod detours;
mod events;
mod portal;
mod recover;
mod remedies;
mod step;
mod stored;
mod tally;
mod undo;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use nubes_sandbox::{Sandbox, Settings};
use tempfile::TempDir;

use self::events::Events;
pub use self::tally::Tally;
use crate::hosts::{Goal, Pulumi, Shell, Stack, Terraform};
use crate::judge::{Actor, History, Verdict};
use crate::model::{CATALOG, Configuration};
use crate::script::{Host, Line, Run, Script};

/// What came of a script.
pub struct Played {
    pub verdict: Verdict,
    pub tally: Tally,
    /// Every file, command, message and job.
    pub transcript: String,
}

/// `binaries` is the folder of the build to try.
pub fn play(script: &Script, binaries: &Path) -> Result<Played> {
    let sandbox = Sandbox::start(CATALOG.clone(), Settings::default())?;
    let shell = Shell::new(&sandbox);
    let mut player = Player {
        host: script.host,
        binaries,
        events: Events::watch(&sandbox, shell.signaller.clone()),
        sandbox,
        shell,
        home: TempDir::new()?,
        stacks: BTreeMap::new(),
        configuration: Configuration::default(),
        all_blocks: Configuration::default(),
        stored: Configuration::default(),
        history: History::default(),
        verdict: Verdict::default(),
        tally: Tally::default(),
        depth: 0,
        is_over: false,
    };
    for (index, line) in script.lines.iter().enumerate() {
        player.verdict.line = index;
        player.shell.note(format!("=== {line}"));
        let known = player.verdict.violations.len();
        player
            .play_line(line)
            .with_context(|| format!("at `{line}`"))?;
        for it in &player.verdict.violations[known..] {
            player
                .shell
                .note(format!("!!! {:?}: {}", it.invariant, it.cause));
        }
        if player.is_over {
            break;
        }
    }
    Ok(Played {
        transcript: player.shell.transcript(),
        verdict: player.verdict,
        tally: player.tally,
    })
}

struct Player<'a> {
    host: Host,
    binaries: &'a Path,
    sandbox: Sandbox,
    shell: Shell,
    /// The home folder of the `nubes` command.
    home: TempDir,
    events: Events,
    /// By the number of the state.
    stacks: BTreeMap<usize, Box<dyn Stack>>,
    /// What the team's files say now.
    configuration: Configuration,
    /// The same, with the blocks that have been removed, whose things a colleague can still use.
    all_blocks: Configuration,
    /// Each block as it was last applied, which the team would find in its version control.
    stored: Configuration,
    history: History,
    verdict: Verdict,
    tally: Tally,
    /// How many applies are under way that only prepare for another.
    depth: usize,
    /// Set once a state is beyond repair.
    is_over: bool,
}

impl Player<'_> {
    fn play_line(&mut self, line: &Line) -> Result<()> {
        match line {
            Line::Apply(run) => self.run(run, false)?,
            Line::Destroy(run) => self.run(run, true)?,
            Line::Nubes { command, event } => self.command(command, event.as_ref())?,
            Line::Colleague(errand) => {
                let known = self.sandbox.jobs().len();
                portal::perform(&self.sandbox, &self.all_blocks, errand, false);
                self.note_jobs(&self.sandbox.jobs()[known..]);
                self.history
                    .note_jobs(self.sandbox.jobs(), Actor::Colleague);
            }
            Line::Strangers(count) => portal::add_strangers(&self.sandbox, *count)?,
            Line::Quirk(quirk) => self.sandbox.configure(|it| it.quirks.extend([*quirk])),
            edit => edit.edit(&mut self.configuration),
        }
        for block in &self.configuration.blocks {
            self.all_blocks.put(block.clone());
        }
        Ok(())
    }

    fn run(&mut self, run: &Run, is_destroy: bool) -> Result<()> {
        let mut goal = Goal {
            configuration: self.configuration.clone(),
            run: run.clone(),
            is_destroy,
            is_stale: false,
        };
        for label in [&mut goal.run.replace, &mut goal.run.target] {
            let block = label.as_ref().and_then(|it| self.configuration.block(it));
            if is_destroy || block.is_none_or(|it| it.state != run.state) {
                *label = None;
            }
        }
        if self.is_beyond_repair(run.state)? {
            return Ok(());
        }
        self.pursue(&mut goal)?;
        self.configuration = goal.configuration;
        Ok(())
    }

    /// Makes the state's folder on its first use.
    fn stack(&mut self, state: usize) -> Result<&mut dyn Stack> {
        if !self.stacks.contains_key(&state) {
            let shell = self.shell.clone();
            let stack: Box<dyn Stack> = match self.host.cli() {
                Some(cli) => Box::new(Terraform::new(cli, self.binaries, shell)?),
                None => Box::new(Pulumi::new(self.binaries, shell)?),
            };
            self.stacks.insert(state, stack);
        }
        Ok(self
            .stacks
            .get_mut(&state)
            .expect("it was just added")
            .as_mut())
    }
}

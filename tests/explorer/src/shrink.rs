//! Cutting a failing script down to what its violation needs.

use std::path::Path;

use anyhow::Result;

use crate::findings::{Example, Signature};
use crate::judge::Invariant;
use crate::model::{Kind, Values};
use crate::play::play;
use crate::script::{Line, Run, Script};

/// Each try plays the script, so the search stops after this many steps.
const MOST_STEPS: usize = 120;

/// Two plans may agree by chance, so a search for a difference makes this many more.
const REPEATS: usize = 8;

struct Search<'a> {
    wanted: &'a Signature,
    binaries: &'a Path,
    best: Example,
    steps: usize,
}

pub fn shrink(wanted: &Signature, example: Example, binaries: &Path) -> Result<Example> {
    let mut search = Search {
        wanted,
        binaries,
        best: example,
        steps: 0,
    };
    search.drop_checks()?;
    // With the runs between the first and the last gone, every later try is cheap.
    let runs = search.indexes(Line::is_run);
    search.drop_lines(
        runs.get(1..runs.len().saturating_sub(1))
            .unwrap_or_default(),
    )?;
    search.drop_blocks()?;
    for index in search
        .indexes(|it| !matches!(it, Line::Add { .. }))
        .into_iter()
        .rev()
    {
        search.drop_lines(&[index])?;
    }
    search.simplify_lines()?;
    Ok(search.best)
}

impl Search<'_> {
    /// Keeps `lines` if they still show the violation.
    fn attempt(&mut self, lines: Vec<Line>) -> Result<bool> {
        if lines == self.best.script.lines || self.steps > MOST_STEPS {
            return Ok(false);
        }
        let host = self.best.script.host;
        let script = Script { host, lines };
        let played = play(&script, self.binaries)?;
        self.steps += played.tally.steps;
        let found = Example::find(self.wanted, self.best.seed, &script, &played);
        Ok(found.map(|it| self.best = it).is_some())
    }

    fn indexes(&self, is_it: impl Fn(&Line) -> bool) -> Vec<usize> {
        let lines = self.best.script.lines.iter().enumerate();
        lines
            .filter(|(_, line)| is_it(line))
            .map(|(index, _)| index)
            .collect()
    }

    fn drop_lines(&mut self, indexes: &[usize]) -> Result<bool> {
        let mut lines = Vec::from_iter(self.best.script.lines.iter().cloned().enumerate());
        lines.retain(|(index, _)| !indexes.contains(index));
        if !lines.iter().any(|(_, line)| line.is_run()) {
            return Ok(false);
        }
        self.attempt(lines.into_iter().map(|(_, line)| line).collect())
    }

    /// Only the last run needs its extra plans.
    fn drop_checks(&mut self) -> Result<bool> {
        let mut lines = self.best.script.lines.clone();
        let last = lines.len() - 1;
        for (index, line) in lines.iter_mut().enumerate() {
            if let Line::Apply(run) | Line::Destroy(run) = line {
                let is_unsteady = index == last && self.wanted.invariant == Invariant::Steady;
                run.repeat_plan = if is_unsteady { REPEATS } else { 0 };
                run.plan_after &= index == last;
            }
        }
        self.attempt(lines)
    }

    /// Drops each block, with all the lines that name it.
    fn drop_blocks(&mut self) -> Result<()> {
        let label = |line: &Line| match line {
            Line::Add { label, .. } => Some(label.clone()),
            _ => None,
        };
        let labels = Vec::from_iter(self.best.script.lines.iter().filter_map(label));
        for own in labels.iter().rev() {
            let names_it =
                |line: &Line| crate::reading::find_word(&line.to_string(), own).is_some();
            let needs_it = |line: &Line| {
                names_it(line) && (line.is_run() || label(line).is_some_and(|it| it != *own))
            };
            let last = self.best.script.lines.last();
            let has_user = self
                .best
                .script
                .lines
                .iter()
                .any(|it| needs_it(it) && !it.is_run());
            if !has_user && !last.is_some_and(needs_it) {
                self.drop_lines(&self.indexes(|it| names_it(it) && !it.is_run()))?;
            }
        }
        Ok(())
    }

    /// Drops each option of a run, and each flag of a block.
    fn simplify_lines(&mut self) -> Result<()> {
        for index in (0..self.best.script.lines.len()).rev() {
            let mut failures = 0;
            while let Some(line) = self
                .best
                .script
                .lines
                .get(index)
                .and_then(|it| simpler(it).into_iter().nth(failures))
            {
                let mut lines = self.best.script.lines.clone();
                lines[index] = line;
                failures += usize::from(!self.attempt(lines)?);
            }
        }
        Ok(())
    }
}

/// The lines that are like `line`, with one thing less.
fn simpler(line: &Line) -> Vec<Line> {
    let mut lines = match line {
        Line::Apply(run) => simpler_runs(run).map(Line::Apply).to_vec(),
        Line::Destroy(run) => simpler_runs(run).map(Line::Destroy).to_vec(),
        Line::Nubes { command, .. } => vec![Line::Nubes {
            command: command.clone(),
            event: None,
        }],
        Line::Add { kind, values, .. } => {
            let usual = Kind::named(kind).map_or_else(Values::new, |it| it.values.clone());
            let without = |key: &String| {
                let mut line = line.clone();
                if let Line::Add { values, .. } = &mut line {
                    values.remove(key);
                }
                line
            };
            values
                .keys()
                .filter(|it| !usual.contains_key(*it))
                .map(without)
                .collect()
        }
        _ => Vec::new(),
    };
    lines.retain(|it| it != line);
    lines
}

fn simpler_runs(run: &Run) -> [Run; 6] {
    let with = |change: fn(&mut Run)| {
        let mut run = run.clone();
        change(&mut run);
        run
    };
    [
        with(|it| {
            it.event = None;
            it.leave = false;
        }),
        with(|it| {
            it.advice = 0;
            it.insist = false;
            it.plan_after = false;
        }),
        with(|it| it.adopt = false),
        with(|it| it.mode = None),
        with(|it| it.replace = None),
        with(|it| it.target = None),
    ]
}

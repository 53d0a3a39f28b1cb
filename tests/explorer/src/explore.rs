//! Choosing the sequences, playing them side by side, and deciding whether the run passes.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, thread};

use anyhow::{Context, Result};

use crate::findings::{Example, Findings, Signature};
use crate::generate;
use crate::known::{self, Known};
use crate::options::Options;
use crate::play::play;
use crate::report;
use crate::script::Script;
use crate::shrink::shrink;

const CI_SEEDS: Range<u64> = 0..30;

/// A host works in no fixed order, so a known violation may take a few tries to show.
const TRIES: usize = 8;

struct Explorer<'a> {
    options: &'a Options,
    binaries: PathBuf,
    known: Vec<Known>,
    findings: Mutex<Findings>,
}

/// Gives whether all is well.
pub fn run(options: &Options) -> Result<bool> {
    if options.print {
        for seed in &options.seed {
            print!("# seed {seed}\n{}", generate::sequence(*seed).script);
        }
        return Ok(true);
    }
    let explorer = Explorer {
        options,
        binaries: match &options.binaries {
            Some(folder) => {
                fs::canonicalize(folder).with_context(|| folder.display().to_string())?
            }
            None => xtask::cargo::build_binaries(&options.profile)?,
        },
        known: if options.no_known {
            Vec::new()
        } else {
            known::load()?
        },
        findings: Mutex::default(),
    };
    let out = options
        .out
        .clone()
        .unwrap_or_else(|| xtask::root().join("target/explore"));
    fs::create_dir_all(&out)?;

    let clock = report::Clock::start();
    if let Some(file) = &options.script {
        explorer.play_file(file, &out)?;
    } else if let Err(cause) = explorer.play_seeds(&out) {
        // A host that hangs does not cost a long run its findings.
        let findings = explorer.findings.lock().unwrap();
        report::summary(&findings, &clock);
        report::violations(&findings, &explorer.unshrunk(&findings), &[], &out)?;
        return Err(cause);
    }
    report::summary(&explorer.findings.lock().unwrap(), &clock);
    let gone = if options.ci {
        explorer.find_gone()?
    } else {
        Vec::new()
    };
    let new = explorer.shrink_new()?;
    report::violations(&explorer.findings.lock().unwrap(), &new, &gone, &out)?;
    if options.record {
        explorer.record(&new, &gone)?;
        return Ok(true);
    }
    Ok(new.is_empty() && gone.is_empty())
}

impl Explorer<'_> {
    fn play_file(&self, file: &Path, out: &Path) -> Result<()> {
        let place = || file.display().to_string();
        let script: Script = fs::read_to_string(file)
            .with_context(place)?
            .parse()
            .with_context(place)?;
        self.play_one(None, &script, &[], out)
    }

    fn play_seeds(&self, out: &Path) -> Result<()> {
        let options = self.options;
        let is_open_ended = !options.ci && options.seed.is_empty();
        let seeds: Box<dyn Iterator<Item = u64> + Send> = if is_open_ended {
            let first = options
                .first
                .unwrap_or_else(|| fastrand::u64(1_000..1_000_000_000));
            println!("Seeds from {first}.");
            Box::new(first..)
        } else if options.ci {
            Box::new(CI_SEEDS)
        } else {
            Box::new(options.seed.clone().into_iter())
        };
        let goes_on = |_: &u64| {
            let findings = self.findings.lock().unwrap();
            let has_failed = findings.by_kind.keys().any(|it| self.is_new(it));
            let is_enough = is_open_ended && findings.tally.steps >= options.steps;
            !(is_enough || (options.fail_fast && has_failed))
        };
        let is_wanted = |seed: &u64| {
            options.host.is_empty() || options.host.contains(&generate::host_of(*seed))
        };
        self.in_parallel(seeds.filter(is_wanted).take_while(goes_on), |seed| {
            let sequence = generate::sequence(seed);
            let played = self.play_one(Some(seed), &sequence.script, &sequence.actions, out);
            played.with_context(|| format!("seed {seed}"))
        })?;
        Ok(())
    }

    fn play_one(
        &self,
        seed: Option<u64>,
        script: &Script,
        actions: &[&'static str],
        out: &Path,
    ) -> Result<()> {
        let mut played = play(script, &self.binaries)?;
        let only = &self.options.invariant;
        played
            .verdict
            .violations
            .retain(|it| only.is_empty() || only.contains(&it.invariant));
        let name = seed.map_or("script".to_owned(), |it| format!("seed-{it}"));
        let mut findings = self.findings.lock().unwrap();
        let signatures = played
            .verdict
            .violations
            .iter()
            .map(|it| Signature::of(script.host, it));
        let new = Vec::from_iter(signatures.filter(|it| self.is_new(it)));
        for signature in new.iter().filter(|it| !findings.by_kind.contains_key(it)) {
            println!("{name}: {signature}");
        }
        if !new.is_empty() || seed.is_none() || !self.options.seed.is_empty() {
            fs::write(out.join(format!("{name}.log")), &played.transcript)?;
        }
        findings.add(seed, script, actions, &played);
        Ok(())
    }

    fn is_new(&self, signature: &Signature) -> bool {
        self.known.iter().all(|it| it.signature != *signature)
    }

    /// The known violations that neither the seeds nor their own scripts show any more.
    fn find_gone(&self) -> Result<Vec<Signature>> {
        let is_unseen = |it: &&Known| {
            !self
                .findings
                .lock()
                .unwrap()
                .by_kind
                .contains_key(&it.signature)
        };
        let gone = self.in_parallel(self.known.iter().filter(is_unseen), |known| {
            let script: Script = known.script.parse().context(known.signature.to_string())?;
            for _ in 0..TRIES {
                let played = play(&script, &self.binaries)?;
                if Example::find(&known.signature, None, &script, &played).is_some() {
                    return Ok(None);
                }
            }
            Ok(Some(known.signature.clone()))
        })?;
        Ok(gone.into_iter().flatten().collect())
    }

    /// An example of each kind of violation that is not known.
    fn unshrunk(&self, findings: &Findings) -> Vec<(Signature, Example)> {
        let new = findings
            .by_kind
            .iter()
            .filter(|(signature, _)| self.is_new(signature));
        new.map(|(signature, it)| (signature.clone(), it.example.clone()))
            .collect()
    }

    fn shrink_new(&self) -> Result<Vec<(Signature, Example)>> {
        let examples = self.unshrunk(&self.findings.lock().unwrap());
        // CI has no time to shrink.
        if self.options.no_shrink || (self.options.ci && !self.options.record) {
            return Ok(examples);
        }
        let mut shrunk = self.in_parallel(examples.into_iter(), |(signature, example)| {
            println!("Shrinking {signature}");
            let example = shrink(&signature, example, &self.binaries)?;
            Ok((signature, example))
        })?;
        shrunk.sort_by(|one, other| one.0.cmp(&other.0));
        Ok(shrunk)
    }

    fn record(&self, new: &[(Signature, Example)], gone: &[Signature]) -> Result<()> {
        let mut all = self.known.clone();
        all.retain(|it| !gone.contains(&it.signature));
        all.extend(new.iter().map(|(signature, example)| Known {
            signature: signature.clone(),
            script: example.script.to_string(),
        }));
        known::save(all)
    }

    /// Gives the results in no fixed order. After an error no further item is started.
    fn in_parallel<T, R: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        // A host spends part of its time waiting.
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let items = Mutex::new(Some(items));
        let results = Mutex::new(Vec::new());
        let next = || items.lock().unwrap().as_mut()?.next();
        thread::scope(|scope| {
            for _ in 0..self.options.jobs.unwrap_or(cores + 1) {
                scope.spawn(|| {
                    while let Some(item) = next() {
                        let result = work(item);
                        if result.is_err() {
                            *items.lock().unwrap() = None;
                        }
                        results.lock().unwrap().push(result);
                    }
                });
            }
        });
        results.into_inner().unwrap().into_iter().collect()
    }
}

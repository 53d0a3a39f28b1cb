//! What a program and its children cost, from Linux's `/proc`.

use std::collections::HashMap;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

/// `/proc` counts processor time in hundredths of a second.
const TICKS: f64 = 100.0;

#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// Seconds of processor time.
    pub processor: f64,
    /// The most resident memory, in MiB.
    pub memory: f64,
}

pub struct Cost {
    pub seconds: f64,
    pub own: Usage,
    /// Its providers' processor time together, and the memory of the largest.
    pub plugins: Usage,
}

/// Runs a command, which must succeed. Usage is as last seen, at most 20 ms before a process's end.
pub fn of(command: &mut Command) -> Cost {
    let started = Instant::now();
    let command = command.stdin(Stdio::null()).stdout(Stdio::null());
    let mut child = command.spawn().unwrap();
    let (id, mut seen, mut parents) = (child.id(), HashMap::new(), HashMap::new());
    let seconds = thread::scope(|scope| {
        let end = scope.spawn(|| {
            assert!(child.wait().unwrap().success(), "{command:?} failed");
            started.elapsed().as_secs_f64()
        });
        while !end.is_finished() {
            let family = plugins(id, &mut parents).into_iter().chain([id]);
            seen.extend(family.filter_map(|id| Some((id, usage(id)?))));
            thread::sleep(Duration::from_millis(20));
        }
        end.join().unwrap()
    });
    let own = seen.remove(&id).unwrap_or_default();
    let plugins = seen.values().fold(Usage::default(), |all, one| Usage {
        processor: all.processor + one.processor,
        memory: all.memory.max(one.memory),
    });
    Cost {
        seconds,
        own,
        plugins,
    }
}

/// What a process has used so far; nothing if it has ended.
pub fn usage(id: u32) -> Option<Usage> {
    let read = |name| fs::read_to_string(format!("/proc/{id}/{name}")).ok();
    let (stat, status) = (read("stat")?, read("status")?);
    let user_and_system = stat.rsplit_once(") ")?.1.split(' ').skip(11).take(2);
    let ticks: f64 = user_and_system.map(|it| it.parse::<f64>().unwrap()).sum();
    let peak = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(Usage {
        processor: ticks / TICKS,
        memory: peak.parse::<f64>().unwrap() / 1024.0,
    })
}

/// The children that are providers.
///
/// `parents` remembers each process's parent, since reading them all each time would slow the run.
fn plugins(id: u32, parents: &mut HashMap<u32, Option<u32>>) -> Vec<u32> {
    let is_provider = |id: &u32| {
        let program = fs::read_link(format!("/proc/{id}/exe")).unwrap_or_default();
        let name = program.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with("terraform-provider-") || name.starts_with("pulumi-resource-")
    };
    let parent = |id: &u32| {
        let stat = fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
        stat.rsplit_once(") ")?.1.split(' ').nth(1)?.parse().ok()
    };
    let all = fs::read_dir("/proc").unwrap().flatten();
    all.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .filter(|other| *parents.entry(*other).or_insert_with_key(parent) == Some(id))
        .filter(is_provider)
        .collect()
}

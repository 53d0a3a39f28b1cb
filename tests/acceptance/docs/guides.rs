//! Follows each guide from top to bottom, as a reader would, on a sandbox of its own.
//!
//! `docs/contributing.md` says what each kind of block does.

use std::os::unix::fs::symlink;
use std::path::Path;
use std::{env, fs, thread};

use nubes_tests::{Run, Terraform, binaries, root};
use xtask::terraform::{PROVIDER_ADDRESS, default_program, isolated};

use super::pages::{self, Example};
use crate::release::{Servers, has_tools};

/// Stands before each script. Variables pass from one to the next, and no process outlives its own.
const PRELUDE: &str = r#"set -eo pipefail
. ~/.variables
trap 'export -p > ~/.variables; for job in $(jobs -rp); do kill "$job" || true; done' EXIT
"#;

#[test]
fn every_guide_does_what_it_says() {
    let mut blocks = pages::all();
    blocks.retain(Example::is_in_guide);
    assert!(!blocks.is_empty());
    let faults = thread::scope(|scope| {
        let guides = blocks.chunk_by(|a, b| a.page == b.page);
        let runs = Vec::from_iter(guides.map(|guide| scope.spawn(|| follow(guide))));
        Vec::from_iter(runs.into_iter().filter_map(|it| it.join().unwrap().err()))
    });
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn a_block_that_does_not_do_what_it_shows_is_a_fault() {
    let reader = Reader::new();
    let take = |tag: &str, code: &str| {
        let (page, tag, code) = (String::new(), tag.to_owned(), code.to_owned());
        let line = 0;
        reader.take(&Example {
            page,
            line,
            tag,
            code,
        })
    };
    take("text title=\"a\"", "one\ntwo\n").unwrap();
    take("diff title=\"a\"", " one\n-two\n+three\n").unwrap();
    take("console", "$ cat a\none\nth...e\n").unwrap();
    for (tag, code) in [
        ("sh", "false\ntrue\n"),
        ("console", "$ cat a\ntwo\n"),
        ("console", "$ cat a\nthree\none\n"),
        ("console", "$ echo Error: none\nError: none\n"),
        ("diff title=\"a\"", "-two\n+four\n"),
        ("hcl", "locals {}\n"),
    ] {
        assert!(take(tag, code).is_err(), "{code}");
    }
}

fn follow(guide: &[Example]) -> Result<(), String> {
    let (page, mut reader) = (Path::new(&guide[0].page), Reader::new());
    if guide.iter().any(|it| it.code.contains("backend \"s3\"")) {
        if !has_tools() {
            return Ok(());
        }
        reader.store = Some(Servers::start());
    }
    // What the account holds, and what goes wrong in it, before the reader begins.
    let scene = page.with_extension("sh");
    let scene = root()
        .join("tests/fixtures/guides")
        .join(scene.file_name().unwrap());
    let scene = fs::read_to_string(scene).unwrap_or_default();
    reader.shell(&format!("terraform init\n{scene}")).ok();

    guide.iter().try_for_each(|block| {
        let place = |fault| format!("{}:{}: {fault}", block.page, block.line);
        reader.take(block).map_err(place)
    })
}

/// Someone with a shell, a sandbox and the provider installed, as after "Getting started".
struct Reader {
    tf: Terraform,
    store: Option<Servers>,
}

impl Reader {
    fn new() -> Self {
        let tf = Terraform::new();
        let platform = match (env::consts::OS, env::consts::ARCH) {
            (os, "x86_64") => format!("{}_amd64", os.replace("macos", "darwin")),
            (os, _) => format!("{}_arm64", os.replace("macos", "darwin")),
        };
        let (version, provider) = (env!("CARGO_PKG_VERSION"), "terraform-provider-nubes");
        let plugin = format!(".terraform.d/plugins/{PROVIDER_ADDRESS}/{version}/{platform}");
        for (program, link) in [
            (default_program().unwrap(), "bin/terraform".to_owned()),
            (binaries().join("nubes"), "bin/nubes".to_owned()),
            (binaries().join(provider), format!("{plugin}/{provider}")),
        ] {
            let link = tf.path().join(link);
            fs::create_dir_all(link.parent().unwrap()).unwrap();
            symlink(program, link).unwrap();
        }
        tf.write_file(".variables", "export PATH=~/bin:$PATH");
        Self { tf, store: None }
    }

    fn take(&self, block: &Example) -> Result<(), String> {
        match (block.language(), block.title()) {
            ("sh", None) => self.command(&block.code, &[]),
            ("console", None) => {
                let text = format!("\n{}", block.code);
                text.split("\n$ ").skip(1).try_for_each(|turn| {
                    let lines = Vec::from_iter(turn.lines());
                    self.command(lines[0], &lines[1..])
                })
            }
            ("diff", Some(file)) => self.patch(file, &block.code),
            (_, Some(file)) => {
                self.tf.write_file(file, &block.code);
                Ok(())
            }
            (_, None) => Err("name its file, as in title=\"main.tf\"".to_owned()),
        }
    }

    /// Runs `script`, which must print the `shown` lines in order, and fail only if one is an error.
    fn command(&self, script: &str, shown: &[&str]) -> Result<(), String> {
        let run = self.shell(&format!("exec 2>&1\n{script}"));
        let fails = shown
            .iter()
            .any(|it| it.to_lowercase().starts_with("error"));
        if run.status.success() == fails {
            return Err(format!("unexpected status of {run}"));
        }
        let unwrapped = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
        let output = unwrapped(&run.stdout);
        let mut rest = output.as_str();
        for piece in shown.iter().flat_map(|line| line.split("...")) {
            let found = rest.split_once(&unwrapped(piece));
            (_, rest) = found.ok_or_else(|| format!("expected {piece:?} from {run}"))?;
        }
        Ok(())
    }

    fn patch(&self, file: &str, diff: &str) -> Result<(), String> {
        let without = |sign: char| -> String {
            let lines = diff.lines().filter(|line| !line.starts_with(sign));
            let lines = lines.map(|line| line.get(1..).unwrap_or_default().to_owned() + "\n");
            lines.collect()
        };
        let (old, new) = (without('+'), without('-'));
        let text = fs::read_to_string(self.tf.path().join(file)).map_err(|e| e.to_string())?;
        if text.matches(&old).count() != 1 {
            return Err(format!("{file} must hold this once:\n{old}"));
        }
        self.tf.write_file(file, text.replace(&old, &new));
        Ok(())
    }

    fn shell(&self, script: &str) -> Run {
        let mut bash = isolated(Path::new("bash"), self.tf.path());
        let control = self.tf.cloud.endpoint().replace("api/v1/svc", "_sandbox");
        bash.envs(self.tf.cloud.variables()).envs([
            ("SANDBOX", control.as_str()),
            ("CHECKPOINT_DISABLE", "1"),
            ("AWS_EC2_METADATA_DISABLED", "true"),
            ("TF_INPUT", "0"),
            ("TF_CLI_ARGS", "-no-color"),
            ("TF_CLI_ARGS_apply", "-auto-approve"),
            ("TF_CLI_ARGS_destroy", "-auto-approve"),
        ]);
        bash.env("PROJECT", root());
        bash.envs(self.store.iter().flat_map(Servers::variables));
        Run::of(bash.args(["-c", &format!("{PRELUDE}{script}")]))
    }
}

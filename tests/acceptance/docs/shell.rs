//! Shell examples. Each must parse, and each command of ours or Terraform's must take its words.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use fancy_regex::Regex;
use nubes_tests::{Terraform, binaries, root};

use super::pages::{self, Example, assert_all};
use super::succeeds;

/// Other people's programs, and the shell's own words, that examples may use.
const FOREIGN: [&str; 27] = [
    ".",
    "ansible",
    "ansible-doc",
    "ansible-galaxy",
    "chmod",
    "bash",
    "cat",
    "cd",
    "cp",
    "curl",
    "echo",
    "export",
    "git",
    "gpg",
    "jq",
    "kill",
    "mkdir",
    "mv",
    "pip",
    "pulumi",
    "python",
    "python3",
    "rm",
    "sh",
    "source",
    "tar",
    "unset",
];

#[test]
fn every_command_parses_and_takes_its_arguments() {
    let mut examples = pages::all();
    examples.retain(|it| ["sh", "console"].contains(&it.language()) && !it.is_in_guide());
    let mut judge = Judge {
        tf: Terraform::each_cli().into_iter().take(2).last().unwrap(),
        helps: BTreeMap::new(),
    };
    assert_all(&examples, |example| {
        let script = script(example);
        succeeds(Command::new("bash").args(["-n", "-c", &script]))?;
        commands(&script).iter().try_for_each(|words| {
            let words = Vec::from_iter(words.iter().map(String::as_str));
            judge.command(&words)
        })
    });
}

/// In a `console` block only the lines after a prompt are commands.
fn script(example: &Example) -> String {
    let code = example.code.replace("\\\n", " ");
    if example.language() == "sh" {
        return code;
    }
    let lines = code.lines().filter_map(|line| line.strip_prefix("$ "));
    Vec::from_iter(lines).join("\n")
}

/// The words of each simple command, without assignments and redirections.
fn commands(script: &str) -> Vec<Vec<String>> {
    let mut commands = Vec::new();
    // The command in `name=$(...)` counts as any other.
    let captured = Regex::new(r"(?m)^\w+=\$\((.*?)\)").unwrap();
    let script = captured.replace_all(script, "$1");
    for words in script.lines().filter_map(shlex::split) {
        for command in words.split(|word| ["|", "&&", "||", ";", "&"].contains(&word.as_str())) {
            let words = command.iter().skip_while(|word| word.contains('='));
            let words =
                words.take_while(|word| !word.trim_start_matches('2').starts_with(['<', '>']));
            commands.push(words.cloned().collect());
        }
    }
    commands
}

struct Judge {
    tf: Terraform,
    /// Terraform's help, by subcommand.
    helps: BTreeMap<String, String>,
}

impl Judge {
    fn command(&mut self, words: &[&str]) -> Result<(), String> {
        match words {
            [] | ["cargo", "acceptance", ..] => Ok(()),
            ["cargo", "xtask", rest @ ..] => self.asks_help(&binaries().join("xtask"), rest),
            ["cargo", rest @ ..] => {
                let mut halves = rest.splitn(2, |word| *word == "--");
                let own = halves.next().unwrap_or_default();
                succeeds(xtask::cargo::command().args(own).arg("--help"))?;
                if let Some(pair) = own.windows(2).find(|pair| pair[0] == "--path") {
                    let is_there = root().join(pair[1]).join("Cargo.toml").is_file();
                    is_there
                        .then_some(())
                        .ok_or(format!("no crate {}", pair[1]))?;
                }
                match halves.next() {
                    Some(rest) if own.iter().any(|word| ["nubes", "nubes-cli"].contains(word)) => {
                        self.asks_help(&binaries().join("nubes"), rest)
                    }
                    _ => Ok(()),
                }
            }
            [program, rest @ ..] if program.rsplit('/').next() == Some("nubes") => {
                self.asks_help(&binaries().join("nubes"), rest)
            }
            ["terraform" | "tofu", rest @ ..] => self.terraform(rest),
            [program, ..] if FOREIGN.contains(program) || root().join(program).is_file() => Ok(()),
            [program, ..] => Err(format!("{program} is not a command that is known here")),
        }
    }

    /// The arguments are parsed in order, so help is reached only if all before it are right.
    fn asks_help(&self, program: &Path, arguments: &[&str]) -> Result<(), String> {
        let mut command = self.tf.cloud.command(program, self.tf.path());
        succeeds(command.args(arguments).arg("--help"))
    }

    fn terraform(&mut self, arguments: &[&str]) -> Result<(), String> {
        let mut arguments = arguments
            .iter()
            .skip_while(|word| word.starts_with("-chdir"));
        let task = *arguments.next().ok_or("terraform needs a subcommand")?;
        let task = match (task, arguments.clone().next()) {
            ("state" | "providers", Some(more)) => vec![task, more],
            _ => vec![task],
        };
        let ask = |task: &[&str]| self.tf.run(&[task, &["-help"]].concat()).stdout;
        let help = self
            .helps
            .entry(task.join(" "))
            .or_insert_with(|| match task[0] {
                // Their help leaves to `plan` the options that they share.
                "apply" | "destroy" => ask(&task) + &ask(&["apply"]) + &ask(&["plan"]),
                _ => ask(&task),
            });
        let flags = arguments.filter(|word| word.starts_with('-'));
        let flags = flags.map(|flag| flag.split('=').next().unwrap().to_owned());
        let mut expected = flags.chain([format!("] {}", task.join(" "))]);
        match expected.find(|word| !help.contains(word)) {
            Some(word) => Err(format!("the help of terraform {task:?} has no {word:?}")),
            None => Ok(()),
        }
    }
}

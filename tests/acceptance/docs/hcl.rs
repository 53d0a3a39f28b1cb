//! Configuration outside the guides. A fragment is completed from the reference, and then validated.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use fancy_regex::Regex;
use nubes_tests::{Cli, Terraform, root};
use xtask::terraform::PROVIDER_ADDRESS;

use super::pages::{assert_all, written};
use super::reference::{self, blocks};

/// Stands for attributes that an example leaves out.
const ELLIPSIS: &str = "\n  # ...";

#[test]
fn every_fragment_of_configuration_is_valid() {
    let newest = || Terraform::new().using(Cli::Terraform1_15);
    assert_all(&written(&["hcl", "terraform"]), |example| {
        let Some(tf) = newest() else { return Ok(()) };
        let code = &example.code;
        let run = if code.contains("provider_installation") {
            tf.write_file("cli.tfrc", code).run(&["version"])
        } else if code.starts_with("list ") {
            tf.write_file("main.tfquery.hcl", code);
            tf.run(&["validate", "-query"])
        } else {
            if code.contains("required_providers") {
                tf.write_file("provider.tf", "");
            }
            tf.write(completed(code));
            if code.contains("./modules/") {
                std::os::unix::fs::symlink(root().join("modules"), tf.path().join("modules"))
                    .unwrap();
                tf.run(&["get"]).ok();
            }
            tf.run(&["validate"])
        };
        let is_valid = run.status.success() && run.stderr.is_empty();
        is_valid.then_some(()).ok_or(run.stderr)
    });
}

#[test]
fn getting_started_does_what_it_says() {
    let examples = written(&["hcl"]);
    let first = examples
        .iter()
        .find(|it| it.page == "docs/getting-started.md");
    let tf = Terraform::new();
    let jobs = |verb| ["shop-backups", "shop-db"].map(|name| format!("{verb} {name}"));
    tf.write_file("provider.tf", "").write(&first.unwrap().code);
    tf.apply();
    assert_eq!(tf.cloud.take_jobs(), jobs("create"));
    tf.edit("cpu = 1000", "cpu = 2000").apply();
    assert_eq!(tf.cloud.take_jobs(), ["modify shop-db"]);
    tf.destroy();
    assert_eq!(tf.cloud.take_sorted_jobs(), jobs("suspend"));
    tf.apply();
    assert_eq!(tf.cloud.take_jobs(), jobs("resume"));
}

/// `code` with our provider as its source, its gaps filled, and all that it refers to declared.
fn completed(code: &str) -> String {
    static SOURCE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?<=")[\w.:/-]+/nubes(?=")"#).unwrap());
    let code = SOURCE.replace_all(code, PROVIDER_ADDRESS);
    let mut text = blocks(&code).into_iter().map(filled).collect::<String>();
    while let Some((kind, label)) = undeclared(&text).pop_first() {
        text += &match kind.as_str() {
            "var" => format!("variable {label:?} {{}}\n"),
            _ => reference::block_of(&kind).replacen("\"example\"", &format!("{label:?}"), 1),
        };
    }
    text
}

/// The block with the reference's attributes in place of its ellipsis, unless it sets them itself.
fn filled(block: &str) -> String {
    let head = block.lines().find(|line| line.starts_with("resource "));
    let Some(head) = head.filter(|_| block.contains(ELLIPSIS)) else {
        return block.to_owned();
    };
    let model = reference::block_of(head.split('"').nth(1).unwrap());
    let (mut added, mut is_wanted) = (String::new(), false);
    for line in model.lines().filter(|line| line.starts_with("  ")) {
        if line[2..].starts_with(char::is_alphabetic) {
            let name = line.split_whitespace().next().unwrap();
            is_wanted = !block.contains(&format!("\n  {name} "));
        }
        if is_wanted {
            added += &format!("\n{line}");
        }
    }
    block.replacen(ELLIPSIS, &(added + ELLIPSIS), 1)
}

/// The resources and variables that `code` uses and does not declare, by type and label.
pub fn undeclared(code: &str) -> BTreeSet<(String, String)> {
    static USE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?<![\w.])(nubes_\w+|var)\.(\w+)").unwrap());
    let uses = USE.captures_iter(code).map(Result::unwrap);
    let uses = uses.map(|found| (found[1].to_owned(), found[2].to_owned()));
    uses.filter(|(kind, label)| {
        let declarations = [
            format!("resource {kind:?} {label:?}"),
            format!("variable {label:?}"),
            // What is moved or removed must not be declared.
            format!("from = {kind}.{label}"),
        ];
        !declarations.iter().any(|text| code.contains(text))
    })
    .collect()
}

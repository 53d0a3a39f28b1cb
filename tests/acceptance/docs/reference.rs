//! The reference's examples, all applied in one account.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use nubes_tests::{Cli, Terraform};

use super::hcl::undeclared;
use super::pages::{self, Example, assert_all};

static EXAMPLES: LazyLock<Vec<Example>> = LazyLock::new(|| {
    let mut examples = pages::all();
    examples.retain(|it| it.is_generated() && it.language() == "terraform");
    examples
});

/// The top-level blocks of a configuration, each with what stands before it.
pub fn blocks(code: &str) -> Vec<&str> {
    code.split_inclusive("\n}\n").collect()
}

/// The reference's own block for a resource type.
#[track_caller]
pub fn block_of(kind: &str) -> &'static str {
    let page = format!("docs/resources/{}.md", kind.trim_start_matches("nubes_"));
    match EXAMPLES.iter().find(|example| example.page == page) {
        Some(example) => blocks(&example.code)[0],
        None => panic!("an example uses {kind}, which is no resource"),
    }
}

/// Every distinct block that begins with `keyword`.
fn union(keyword: &str) -> BTreeSet<&'static str> {
    let all = EXAMPLES.iter().flat_map(|example| blocks(&example.code));
    all.filter_map(|block| Some(&block[block.find(&format!("{keyword} \"nubes_"))?..]))
        .collect()
}

fn file(keyword: &str) -> String {
    union(keyword).into_iter().collect()
}

#[test]
fn each_example_declares_all_that_it_uses() {
    assert_all(&EXAMPLES, |example| {
        match undeclared(&example.code).first() {
            Some(missing) => Err(format!("{missing:?} is not declared")),
            None => Ok(()),
        }
    });
}

#[test]
fn all_that_the_provider_offers_has_a_page_whose_example_works() {
    let Some(tf) = Terraform::new().using(Cli::Terraform1_15) else {
        return;
    };
    let schemas = tf.run(&["providers", "schema", "-json"]).ok().json();
    let schemas = &schemas["provider_schemas"][xtask::terraform::PROVIDER_ADDRESS];
    for (keyword, section) in [
        ("resource", "resource_schemas"),
        ("data", "data_source_schemas"),
        ("ephemeral", "ephemeral_resource_schemas"),
        ("list", "list_resource_schemas"),
        ("action", "action_schemas"),
    ] {
        let examples = file(keyword);
        for name in schemas[section].as_object().unwrap().keys() {
            let head = format!("{keyword} {name:?} \"example\"");
            assert!(examples.contains(&head), "no example has {head}");
        }
    }

    tf.write(file("resource"))
        .apply()
        .omits("prerequisite")
        .omits("Not advisable");
    assert_eq!(tf.addresses().len(), union("resource").len());

    tf.write_file(
        "rest.tf",
        file("data") + &file("ephemeral") + &file("action"),
    );
    tf.assert_no_changes();
    tf.write_file("all.tfquery.hcl", file("list"));
    tf.run(&["query"]).ok().says("example-postgres");
    tf.run(&["fmt", "-check", "-diff", "main.tf", "rest.tf"])
        .ok();

    tf.cloud.clear_logs();
    for action in union("action") {
        let name = action.split('"').nth(1).unwrap();
        tf.apply_with(&[&format!("-invoke=action.{name}.example")])
            .ok();
    }
    assert_eq!(tf.cloud.take_jobs().len(), union("action").len());
}

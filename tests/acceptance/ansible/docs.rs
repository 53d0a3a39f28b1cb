//! The modules' docs, and the examples in them.

use std::collections::BTreeMap;
use std::fs;

use nubes_sdk::unstable::cloud::load_engine;
use nubes_sdk::unstable::resource::Role;
use nubes_tests::{Ansible, Run, Value, fixtures, json, root};

/// The modules that the engine's types call for.
fn resources() -> Vec<String> {
    let engine = load_engine().unwrap();
    let types = engine.types().filter(|it| it.kind().is_some());
    let managed = types.filter(|it| it.def().role != Role::Operation);
    managed.map(|it| it.name().to_owned()).collect()
}

fn qualified(names: &[String]) -> Vec<String> {
    names.iter().map(|it| format!("nubes.cloud.{it}")).collect()
}

#[test]
fn ansible_doc_shows_every_module_and_the_lookup() {
    let ansible = Ansible::default();
    let doc = |arguments: &[String]| {
        let run = Run::of(ansible.command("ansible-doc").args(arguments));
        run.ok().omits("[WARNING]").omits("[ERROR]")
    };
    let mut modules = [resources(), vec!["info".into(), "operation".into()]].concat();
    modules.sort();
    let files = fs::read_dir(Ansible::collection().join("plugins/modules")).unwrap();
    assert_eq!(files.count(), modules.len());

    let mut shown = doc(&qualified(&modules));
    for name in &modules {
        let heading = format!("> MODULE nubes.cloud.{name} (");
        assert!(shown.stdout.contains(&heading), "{name}");
    }
    for words in [
        "takes over whatever has its name",
        "cannot tell who set a value that is in effect",
        "is refused, since it holds data",
        "NUBES_API_TOKEN_FILE",
    ] {
        shown = shown.says(words);
    }
    shown.omits("V(").omits("&#");
    doc(&["--type=lookup".into(), "nubes.cloud.secret".into()]).says("admin_password");
}

/// The tasks in a module's `EXAMPLES`, and the modules that they follow.
fn example_of(module: &str) -> (Vec<Value>, Vec<String>) {
    let file = Ansible::collection().join(format!("plugins/modules/{module}.py"));
    let text = fs::read_to_string(file).unwrap();
    let (_, rest) = text.split_once("EXAMPLES = ").unwrap();
    let (_, rest) = rest.split_once('\n').unwrap();
    let lines = rest
        .lines()
        .take_while(|it| !["'''", "\"\"\""].contains(it));
    let example = Vec::from_iter(lines).join("\n");
    let needed = example
        .lines()
        .find_map(|it| it.split_once("these modules: "));
    let needed = needed.iter().flat_map(|(_, names)| names.split(", "));
    let needed = needed.map(str::to_owned).collect();
    (serde_yaml::from_str(&example).unwrap(), needed)
}

#[test]
fn every_modules_example_is_planned_on_an_empty_account() {
    let resources = resources();
    let mut waiting = BTreeMap::from_iter(resources.iter().map(|it| (it.clone(), example_of(it))));
    let mut tasks = Vec::new();
    while !waiting.is_empty() {
        let is_free = |needed: &[String]| needed.iter().all(|it| !waiting.contains_key(it));
        let next = waiting.iter().find(|(_, (_, needed))| is_free(needed));
        let next = next.expect("no circle").0.clone();
        tasks.extend(waiting.remove(&next).unwrap().0);
    }
    tasks.extend(
        ["info", "operation"]
            .into_iter()
            .flat_map(|it| example_of(it).0),
    );

    let ansible = Ansible::default();
    let played = ansible.play(&tasks, &["--check"]);
    let mut expected = vec!["create"; resources.len()];
    expected.push("run");
    assert_eq!(played.actions(), expected);
    ansible.cloud.assert_no_writes();
}

#[test]
fn the_tasks_of_the_manual_run_in_turn() {
    let page = fs::read_to_string(root().join("docs/ansible.md")).unwrap();
    let blocks = page.split("```yaml\n").skip(1);
    let mut tasks = Vec::new();
    for block in blocks.map(|it| it.split_once("```").unwrap().0) {
        let items: Vec<Value> = serde_yaml::from_str(block).unwrap();
        for mut item in items {
            // A play counts as a block of its tasks.
            if item.get("hosts").is_some() {
                item["block"] = item["tasks"].take();
                fixtures::merge(
                    &mut item,
                    &json!({"hosts": null, "gather_facts": null, "tasks": null}),
                );
            }
            tasks.push(item);
        }
    }
    let ansible = Ansible::default();
    fixtures::of("postgres").seed_as(&ansible.cloud, "shop-db", json!({}));
    let endpoint = format!("api_endpoint={}", ansible.cloud.endpoint());
    let played = ansible.play(&tasks, &["-e", &endpoint]);
    assert!(played.results.len() >= 6, "{}", played.run);
    assert_eq!(ansible.cloud.status("shop-db"), "suspended");
}

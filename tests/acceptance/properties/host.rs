//! One workspace, kept by the stack in this process or by Terraform itself.

use nubes_sandbox::Sandbox;
use nubes_sdk::unstable::value::{self, Object};
use nubes_tests::{Cloud, Settings, Terraform, Value, hcl};

use crate::faults::stack::{Saved, Stack};
use crate::faults::world::{Block, WHOLE_ENGINE};

/// What a plan shows of one resource. An unknown value is null.
#[derive(Debug)]
pub struct Shown {
    pub label: String,
    pub creates: bool,
    pub destroys: bool,
    pub before: Value,
    pub after: Value,
}

/// One object of a state.
#[derive(Debug)]
pub struct Entry {
    pub kind: String,
    pub label: String,
    pub state: Value,
    pub tainted: bool,
    pub deposed: bool,
}

/// How the next plans are made.
#[derive(Default)]
pub struct Manner {
    pub creates_first: bool,
    /// Terraform picks this for itself.
    pub destroys_first: bool,
    /// The `moved` blocks: the type, the old label and the new one.
    pub moves: Vec<(&'static str, String, String)>,
}

pub enum Host {
    Simulated(Box<Stack>, Saved),
    Real(Terraform),
}

/// A platform that hosts of one sort can reach.
pub fn platform(settings: Settings, is_simulated: bool) -> Cloud {
    let catalog = WHOLE_ENGINE.catalog().clone();
    match is_simulated {
        true => Sandbox::in_process(catalog, settings).unwrap().into(),
        false => Cloud::serving(catalog, settings),
    }
}

impl Host {
    pub fn on(cloud: &Cloud, is_simulated: bool) -> Self {
        if !is_simulated {
            return Self::Real(Terraform::on(cloud));
        }
        let mut stack = Box::new(Stack::on(cloud));
        stack.engine = &WHOLE_ENGINE;
        Self::Simulated(stack, Saved::default())
    }

    /// Saves a plan.
    pub async fn plan(&mut self, blocks: &[Block], manner: &Manner) -> Result<Vec<Shown>, String> {
        let (stack, saved) = match self {
            Self::Real(tf) => return plan_in(tf, blocks, manner),
            Self::Simulated(stack, saved) => (stack, saved),
        };
        (stack.creates_first, stack.destroys_first) = (manner.creates_first, manner.destroys_first);
        for (_, from, to) in &manner.moves {
            let moved = stack.stored.iter_mut().filter(|it| it.label == *from);
            moved.for_each(|it| it.label.clone_from(to));
        }
        *saved = stack.plan(blocks).await.map_err(|it| it.to_string())?;
        let changed = saved.planned.iter().map(|it| Shown {
            label: it.block.label.clone(),
            creates: it.replaces || it.prior.is_none(),
            destroys: it.replaces,
            before: it.prior.as_ref().map(|it| json_of(&it.state)).into(),
            after: json_of(&it.plan.state),
        });
        let gone = saved.surplus.iter().map(|(it, _)| Shown {
            label: it.label.clone(),
            creates: false,
            destroys: true,
            before: json_of(&it.state),
            after: Value::Null,
        });
        Ok(changed.chain(gone).collect())
    }

    /// Applies the saved plan.
    pub async fn apply(&mut self) -> Result<(), String> {
        match self {
            Self::Real(tf) => run(tf, &["apply", "saved"]).map(drop),
            Self::Simulated(stack, saved) => {
                let outcome = stack.carry_out(std::mem::take(saved)).await;
                outcome.map_err(|it| it.to_string())
            }
        }
    }

    pub fn taint(&mut self, entry: &Entry, tainted: bool) {
        match self {
            Self::Real(tf) => {
                let address = format!("nubes_{}.{}", entry.kind, entry.label);
                run(tf, &[if tainted { "taint" } else { "untaint" }, &address]).unwrap();
            }
            Self::Simulated(stack, _) => (stack.stored.iter_mut())
                .filter(|it| it.label == entry.label && !it.deposed)
                .for_each(|it| it.tainted = tainted),
        }
    }

    pub fn entries(&self) -> Vec<Entry> {
        let state = match self {
            Self::Real(tf) => tf.state(),
            Self::Simulated(stack, _) => {
                let entries = stack.stored.iter().map(|it| Entry {
                    kind: it.kind.to_owned(),
                    label: it.label.clone(),
                    state: json_of(&it.state),
                    tainted: it.tainted,
                    deposed: it.deposed,
                });
                return entries.collect();
            }
        };
        let mut entries = Vec::new();
        for resource in items(&state["resources"]) {
            entries.extend(items(&resource["instances"]).map(|object| Entry {
                kind: text(&resource["type"]).replacen("nubes_", "", 1),
                label: text(&resource["name"]),
                state: object["attributes"].clone(),
                tainted: object["status"] == "tainted",
                deposed: !object["deposed"].is_null(),
            }));
        }
        entries
    }
}

fn plan_in(tf: &Terraform, blocks: &[Block], manner: &Manner) -> Result<Vec<Shown>, String> {
    let (mut file, mut arguments) = (String::new(), vec!["plan".to_owned(), "-out=saved".into()]);
    for block in blocks {
        let address = format!("nubes_{}.{}", block.kind, block.label);
        let ignored = match block.ignored.join(", ") {
            all if all == "all" => all,
            paths => format!("[{paths}]"),
        };
        let first = manner.creates_first;
        let lifecycle = format!(
            "{{\nlifecycle {{\nignore_changes = {ignored}\ncreate_before_destroy = {first}\n}}\n"
        );
        file += &hcl::resource(&address, &json_of(&block.config)).replacen("{\n", &lifecycle, 1);
        arguments.extend(block.is_forced.then(|| format!("-replace={address}")));
    }
    for (kind, from, to) in &manner.moves {
        file += &format!("moved {{\nfrom = nubes_{kind}.{from}\nto = nubes_{kind}.{to}\n}}\n");
    }
    run(
        tf.write(file),
        &Vec::from_iter(arguments.iter().map(String::as_str)),
    )?;
    let plan: Value = run(tf, &["show", "-json", "saved"])?.parse().unwrap();
    let shown = items(&plan["resource_changes"]).filter_map(|resource| {
        let change = &resource["change"];
        let does = |action: &str| items(&change["actions"]).any(|it| it == action);
        (!does("no-op")).then(|| Shown {
            label: text(&resource["name"]),
            creates: does("create"),
            destroys: does("delete"),
            before: change["before"].clone(),
            after: change["after"].clone(),
        })
    });
    Ok(shown.collect())
}

/// What Terraform prints, or its errors. None of them may blame the provider.
fn run(tf: &Terraform, arguments: &[&str]) -> Result<String, String> {
    let run = tf.run(arguments);
    let errors = Vec::from_iter(run.stderr.split_whitespace()).join(" ");
    for blame in [
        "bug in the provider",
        "TERRAFORM CRASH",
        "Plugin did not respond",
    ] {
        assert!(!errors.contains(blame), "{run}");
    }
    if run.status.success() {
        Ok(run.stdout)
    } else {
        Err(errors)
    }
}

pub fn json_of(object: &Object) -> Value {
    value::Value::Object(object.clone()).to_json()
}

/// A scalar as the platform would spell it.
pub fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

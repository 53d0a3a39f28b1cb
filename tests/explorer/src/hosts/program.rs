//! A configuration as a Pulumi program. It names types by their tokens, and so needs no generated SDK.

use heck::{ToLowerCamelCase, ToUpperCamelCase};
use serde_json::Value;

use super::Goal;
use crate::model::{Block, Configuration, Kind, Renaming, option, own};
use crate::script::{Run, one_line};

pub const PROJECT: &str = "team";
pub const STACK: &str = "test";
pub const SECOND_PROVIDER: &str = "urn:pulumi:test::team::pulumi:providers:nubes::second";

/// Python's library spins, with a debug message for each turn, unless it has an export to wait for.
const START: &str = "\
import pulumi
pulumi.log.debug = lambda *_, **__: None
r = {}
";
const END: &str =
    "pulumi.export(\"count\", pulumi.Output.all(*[it.urn for it in r.values()]).apply(len))\n";

pub fn main_py(goal: &Goal, has_alias: bool) -> String {
    let mut text = START.to_owned();
    if has_alias {
        let settings = Value::from_iter(settings(&goal.run));
        text += &format!("second = pulumi.ProviderResource(\"nubes\", \"second\", {settings})\n");
    }
    for block in goal.configuration.in_state(goal.run.state) {
        for one in block.expand() {
            text += &resource(&goal.configuration, &one);
        }
    }
    text + END
}

/// The provider's settings for `run`.
pub fn settings(run: &Run) -> Vec<(String, String)> {
    let mut settings = Vec::from_iter(run.mode.map(|it| ("onDestroy".to_owned(), one_line(&it))));
    if run.adopt {
        settings.push((own::ADOPT.to_lower_camel_case(), "true".to_owned()));
    }
    settings
}

pub fn token(kind: &Kind) -> String {
    format!("nubes:index:{}", kind.type_name().to_upper_camel_case())
}

pub fn urn(kind: &Kind, name: &str) -> String {
    format!("urn:pulumi:{STACK}::{PROJECT}::{}::{name}", token(kind))
}

fn resource(configuration: &Configuration, block: &Block) -> String {
    let is_elsewhere = |other: &Block| other.state != block.state;
    let mut inputs = configuration.resolve(&block.attributes(), is_elsewhere);
    // A resource has only those outputs that its inputs name.
    if block.kind.kind.ends_with("_user") {
        inputs.entry("password").or_insert(Value::Null);
    }
    let inputs = expression(configuration, &inputs.into());
    let options = options(configuration, block).join(", ");
    let name = Value::from(block.name.as_str());
    let token = token(block.kind);
    format!(
        "r[{name}] = pulumi.CustomResource(\"{token}\", {name}, {inputs}, pulumi.ResourceOptions({options}))\n"
    )
}

fn options(configuration: &Configuration, block: &Block) -> Vec<String> {
    let mut options = Vec::new();
    for name in [option::RETAIN, option::DELETE_FIRST] {
        if block.is_on(name) {
            options.push(format!("{name}=True"));
        }
    }
    if block.is_on(option::ALIAS) {
        options.push("provider=second".to_owned());
    }
    for_list(
        &mut options,
        "depends_on",
        block.dependencies(configuration),
        |it| format!("r[\"{}\"]", it.name),
    );
    for_list(&mut options, "ignore_changes", block.ignored(), |it| {
        format!("\"{}\"", property(&it))
    });
    let index = block.name.find('[').map_or("", |at| &block.name[at..]);
    let mut moves = configuration.renames_of(&block.label);
    moves.retain(|it| it.how == Renaming::Moved);
    for_list(&mut options, "aliases", moves, |it| {
        format!(
            "pulumi.Alias(name={})",
            Value::from(it.from.clone() + index)
        )
    });
    options
}

fn for_list<T>(options: &mut Vec<String>, name: &str, items: Vec<T>, text: impl Fn(T) -> String) {
    if !items.is_empty() {
        let items = Vec::from_iter(items.into_iter().map(text));
        options.push(format!("{name}=[{}]", items.join(", ")));
    }
}

/// An attribute goes into camel case. A key of the API, or a variable's name, stays as it is.
fn property(key: &str) -> String {
    match key == key.to_lowercase() {
        true => key.to_lower_camel_case(),
        false => key.to_owned(),
    }
}

fn expression(configuration: &Configuration, value: &Value) -> String {
    match value {
        Value::Null => "None".to_owned(),
        Value::Bool(true) => "True".to_owned(),
        Value::Bool(false) => "False".to_owned(),
        Value::Array(items) => {
            let items = items.iter().map(|it| expression(configuration, it));
            format!("[{}]", Vec::from_iter(items).join(", "))
        }
        Value::Object(members) => {
            let member = |(key, it): (&String, &Value)| {
                format!("\"{}\": {}", property(key), expression(configuration, it))
            };
            format!(
                "{{{}}}",
                Vec::from_iter(members.iter().map(member)).join(", ")
            )
        }
        _ => match configuration.follow(value) {
            Some((target, attribute)) => format!("r[\"{}\"].{}", target.name, property(attribute)),
            None => Value::to_string(value),
        },
    }
}

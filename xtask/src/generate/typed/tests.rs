//! A catalog whose names and descriptions try to be code.

use std::fs;
use std::process::Command;

use serde_json::json;
use xtask::{on_path, root};

use super::{python, rust};
use crate::generate::{SDK_FOLDER, write};

const HOSTILE: &str =
    "\"\"\"; raise SystemExit(7) #\\\n```\npanic!()\n```\r*/ } <script> \u{202e}\\";

fn hostile_project() -> tempfile::TempDir {
    let codes = [
        "type", "self", "class", "build", "locals", "str", "3d", "a\"b",
    ];
    let param = |(id, code)| json!({"id": id, "code": code, "data_type": "string", "required": true, "descr": HOSTILE});
    let mut params: Vec<_> = (1..).zip(codes).map(param).collect();
    let members = params.clone();
    params[0]["value_list"] = json!([HOSTILE, "Self", "other", "1.30", "13.0", "a-b", "a_b", "я"]);
    for (id, code, kind) in [(20, "vec", "array-map-fixed"), (21, "option", "map-fixed")] {
        params.push(json!({"id": id, "code": code, "data_type": kind, "sub_params": members}));
    }
    let project = tempfile::tempdir().unwrap();
    for folder in ["resources_yaml", "overlays"] {
        fs::create_dir(project.path().join(folder)).unwrap();
    }
    fs::write(
        project.path().join("overlays/modifiers.yaml"),
        "modifiers: []\n",
    )
    .unwrap();
    for (id, name) in (1..).zip(["self", "mod", "none", "string", "a_1", "a1"]) {
        let create = json!({"name": "create", "id": id, "params": params});
        let service = json!({"name": name, "service_id": id, "service_display_name": HOSTILE, "operations": [create]});
        let file = project
            .path()
            .join(format!("resources_yaml/{id}_{name}.yaml"));
        fs::write(file, service.to_string()).unwrap();
    }
    // Byte for byte what `nubes catalog sync` writes for a service that is not bundled.
    let synced = "901_message_queue.yaml";
    let folder = project.path().join("resources_yaml");
    fs::copy(
        root().join("tests/fixtures/catalog").join(synced),
        folder.join(synced),
    )
    .unwrap();
    write(project.path()).unwrap();
    project
}

fn succeeds(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
}

#[test]
fn hostile_names_and_descriptions_stay_text_in_python() {
    let project = hostile_project();
    let package = project.path().join(python::FOLDER);
    for module in [
        "data",
        "description",
        "errors",
        "model",
        "numbers",
        "secrets",
    ] {
        let file = format!("_{module}.py");
        fs::copy(root().join(python::FOLDER).join(&file), package.join(file)).unwrap();
    }
    // The compiled module is not built here, and no value below holds a credential.
    fs::write(package.join("_native.py"), "mask_credentials = str\n").unwrap();
    let script = "
from nubes import services
it = services.None_(resource_name='n', type='t', self_='s', class_='c', build='b', locals_='l', str_='x', param_3d='3', a_b='q')
assert (it._dump()['self'], it._dump()['class']) == ('s', 'c')
assert services.MessageQueue(resource_name='jobs', depth=5)._dump()['depth'] == 5
assert 'raise SystemExit(7)' in services.Self.__doc__
assert (services.A1._type, services.A1_._type) == ('a1', 'a_1')
";
    let mut python = Command::new(on_path("python3").unwrap());
    succeeds(
        python
            .args(["-c", script])
            .current_dir(package.parent().unwrap()),
    );
}

#[test]
fn hostile_names_and_descriptions_stay_text_in_rust() {
    let project = hostile_project();
    let (generated, model) = (
        project.path().join(SDK_FOLDER),
        root().join("nubes-sdk/src/model"),
    );
    // Stand-ins for the little that the real macros use, so that rustc needs no dependency.
    let harness = format!(
        "#[path = {declare:?}] mod macros;
        pub mod generated {{
            #[path = {missing:?}] pub mod missing;
            #[path = {services:?}] pub mod services;
        }}
        {STAND_INS}
        pub fn depth(it: generated::services::MessageQueue) -> Option<i64> {{ it.depth() }}
        pub fn check(it: generated::services::Self_) -> Option<bool> {{
            use generated::services::self_::Type;
            Some(it.self_()? == it.build_()? && [Type::V1_30, Type::Self_, Type::Other_].contains(&it.type_()?))
        }}",
        declare = model.join("declare.rs"),
        missing = generated.join("missing.rs"),
        services = generated.join("services/mod.rs"),
    );
    fs::write(project.path().join("harness.rs"), harness).unwrap();
    let arguments = [
        "--edition=2024",
        "--crate-type=lib",
        "--emit=metadata",
        "-Awarnings",
    ];
    succeeds(
        Command::new("rustc")
            .args(arguments)
            .arg("harness.rs")
            .current_dir(project.path()),
    );
}

const STAND_INS: &str = "
    pub mod value {
        pub type Object = std::collections::BTreeMap<String, Value>;
        #[derive(Clone, PartialEq)] pub enum Value { Object(Object) }
        impl Value { pub fn as_str(&self) -> Option<&str> { None } }
        impl From<&str> for Value { fn from(_: &str) -> Self { loop {} } }
        impl From<String> for Value { fn from(_: String) -> Self { loop {} } }
        impl From<i64> for Value { fn from(_: i64) -> Self { loop {} } }
        impl From<bool> for Value { fn from(_: bool) -> Self { loop {} } }
        impl<T> From<Vec<T>> for Value { fn from(_: Vec<T>) -> Self { loop {} } }
    }
    pub struct Spec;
    impl Spec {
        pub fn attributes(&self) -> &value::Object { loop {} }
        pub fn with_attributes(_: &str, _: value::Object) -> Self { Self }
    }
    pub mod model {
        pub(crate) mod declare { pub(crate) use crate::macros::*; }
        pub enum Given {}
        pub trait IsGiven {}
        pub trait Typed { const TYPE_NAME: &'static str; }
        pub trait Model { fn from_spec(spec: &crate::Spec) -> Self; }
        pub trait AsSpec { type Model; fn as_spec(&self) -> crate::Spec; }
        pub mod member {
            use crate::value::*;
            pub trait Read<'a>: Sized { fn read(_: &'a Value) -> Option<Self> { None } }
            impl<'a> Read<'a> for &'a str {}
            impl Read<'_> for i64 {}
            impl Read<'_> for bool {}
            impl<T> Read<'_> for Vec<T> {}
            pub fn members(_: &Value) -> Option<Object> { None }
            pub fn put(_: &mut Object, _: &str, _: Value) {}
            pub fn show(_: &mut std::fmt::Formatter, _: &str, _: &Object, _: &[&str]) -> std::fmt::Result { Ok(()) }
        }
    }";

#[test]
fn a_description_cannot_open_a_code_block_or_a_tag() {
    assert_eq!(rust::doc("```\nrun()\n```", ""), r"\`\`\` run() \`\`\`");
    assert_eq!(rust::doc("    ~~~ <b> `a<b>`", ""), r"\~\~\~ \<b\> `a<b>`");
}

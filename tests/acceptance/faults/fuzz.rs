//! Junk in live values and in overlays is read or refused, and never panics.

use std::path::Path;
use std::sync::LazyLock;

use nubes_sdk::ErrorKind;
use nubes_sdk::unstable::modifier::Overlay;
use nubes_sdk::unstable::resource::{Engine, ResourceType};
use nubes_sdk::unstable::value::Object;
use nubes_tests::{Value, fixtures, json, spec};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::simulation::{CATALOG, Program, simulate};

const OVERLAY: &str = include_str!("../../../overlays/modifiers.yaml");

/// Words that mean something to a parser, so that junk gets past its first check.
const WORDS: [&str; 26] = [
    "",
    " ",
    "name",
    "count",
    "key",
    "keep",
    "off_value",
    "inverse",
    "noop_warn",
    "error",
    "always_run",
    "vc_org",
    "vc_nsxt",
    "modify",
    "create",
    "id",
    "vIPConfigure",
    "ipSpaceName",
    "needEnableAVI",
    "routedNetConfiguration",
    "*******",
    "[{}]",
    "{\"a\":",
    "true",
    "-0",
    "1e999",
];

fn junk() -> impl Strategy<Value = Value> {
    let word = || select(&WORDS[..]).prop_map(str::to_owned);
    let scalar = prop_oneof![
        1 => Just(Value::Null),
        1 => any::<bool>().prop_map(Value::from),
        1 => any::<i64>().prop_map(Value::from),
        1 => any::<f64>().prop_map(Value::from),
        1 => vec(any::<char>(), 0..8).prop_map(|chars| String::from_iter(chars).into()),
        6 => word().prop_map(Value::from),
    ];
    scalar.prop_recursive(3, 12, 3, move |inner| {
        prop_oneof![
            vec(inner.clone(), 0..3).prop_map(Value::from),
            btree_map(word(), inner.clone(), 0..3).prop_map(Value::from_iter),
            inner.prop_map(|value| value.to_string().into()),
        ]
    })
}

fn damage() -> impl Strategy<Value = Vec<(Index, Value)>> {
    vec((any::<Index>(), junk()), 1..3)
}

/// `value` with junk in place of some of its parts.
fn damaged(mut value: Value, damage: Vec<(Index, Value)>) -> Value {
    fn pointers(value: &Value, at: &str, all: &mut Vec<String>) {
        let members = value
            .as_object()
            .into_iter()
            .flatten()
            .map(|(key, it)| (key.clone(), it));
        let items = value
            .as_array()
            .into_iter()
            .flatten()
            .zip(0..)
            .map(|(it, n)| (format!("{n}"), it));
        for (step, part) in members.chain(items) {
            let at = format!("{at}/{step}");
            pointers(part, &at, all);
            all.push(at);
        }
    }
    for (index, junk) in damage {
        let mut all = Vec::new();
        pointers(&value, "", &mut all);
        *value.pointer_mut(index.get::<String>(&all)).unwrap() = junk;
    }
    value
}

/// Loads and installs an overlay, and has each of its types judge an empty configuration.
fn install(text: &str) -> Result<(), TestCaseError> {
    static BASE: LazyLock<Engine> = LazyLock::new(|| Engine::new(CATALOG.clone()).unwrap());
    let mut engine = BASE.clone();
    match Overlay::parse(Path::new("junk.yaml"), text)
        .and_then(|overlay| overlay.install(&mut engine))
    {
        Ok(modifiers) => {
            for modifier in modifiers {
                prop_assert!(
                    modifier.validate(&Object::new()).is_err(),
                    "a target is required"
                );
            }
        }
        Err(error) => {
            prop_assert_eq!(error.kind(), ErrorKind::Configuration);
            prop_assert!(error.message().contains("junk.yaml"), "{error}");
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn an_overlay_with_junk_rules_loads_or_is_refused_by_file(damage in damage()) {
        install(&damaged(serde_yaml::from_str(OVERLAY).unwrap(), damage).to_string())?;
    }

    #[test]
    fn an_overlay_with_junk_text_loads_or_is_refused_by_file(edits in vec((any::<Index>(), select(&b" \t\n-:#&*!|>[]{},\"'?%x0"[..])), 1..4)) {
        let mut text = OVERLAY.as_bytes().to_vec();
        for (index, byte) in edits {
            *index.get_mut(&mut text) = byte;
        }
        install(&String::from_utf8_lossy(&text))?;
    }

    #[test]
    fn junk_in_live_values_never_loses_a_resource(damage in damage(), is_modifier: bool) {
        simulate(async {
            let it = Program::new(&[]);
            fixtures::of("vc_nsxt").seed(&it.cloud);
            let entries = json!([{"name": "ours", "count": 3}]);
            let toy = json!({"resource_name": "it", "resource_realm": "test", "arr": ["test"], "json_example": {"a": [1]}, "map_fixed": {"param1": 2}});
            let (target, wanted) = if is_modifier {
                ("vc-org", spec("vc_org_ip_allocation", &json!({"organization": "vc-org", "vip_configure": entries})))
            } else {
                ("it", spec("dummy", &toy))
            };
            it.client.create(&wanted).await.unwrap();
            it.cloud.drift_unchecked(target, damaged(it.cloud.params(target), damage)).unwrap();

            // Junk may fail a call, or read as a modifier that was undone and is applied again.
            let found = it.client.find_dynamic(wanted.type_name(), target).await;
            assert!(is_modifier || !matches!(found, Ok(None)));
            it.client.ensure(&wanted).await.ok();
            assert!(it.cloud.jobs().iter().skip(1).all(|job| job.operation == "modify"));
        });
    }
}

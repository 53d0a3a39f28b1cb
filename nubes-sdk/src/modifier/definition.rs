//! Judging an overlay entry against the catalog.

use std::sync::Arc;

use super::attributes::{own_attributes, param_attributes};
use super::entry::{DeleteRule, Entry, ParamEntry, Strays};
use super::kind::Modifier;
use super::setting::{Inverse, Setting};
use crate::contract::conventions::Convention;
use crate::contract::{Catalog, Link, OperationSpec, ServiceSpec, check_name};
use crate::resource::{Anchor, Definition, Dependants, Fields, Role, Schema, Teardown};
use crate::value::{Field, Kind, OperationKind, Place, Value};

/// The operations that make, end or stop an instance, which only its own resource may run.
const LIFECYCLE: [&str; 4] = ["create", "delete", "suspend", "resume"];

/// A result whose error is the cause alone; the overlay adds the file and the entry.
type Judged<T> = Result<T, String>;

/// What destroying a modifier does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum DeleteStrategy {
    /// Runs the operation with each parameter's inverse.
    Inverse,
    /// Forgets it, and says what stays in effect.
    NoopWarn,
    /// Refuses, unless `keep_on_destroy` is set.
    Error,
}

/// Whether values that are live already are sent.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Idempotency {
    CheckBeforeRun,
    AlwaysRun,
}

const STRATEGIES: &[(&str, DeleteStrategy)] = &[
    ("inverse", DeleteStrategy::Inverse),
    ("noop_warn", DeleteStrategy::NoopWarn),
    ("error", DeleteStrategy::Error),
];

const IDEMPOTENCIES: &[(&str, Idempotency)] = &[
    ("check_before_run", Idempotency::CheckBeforeRun),
    ("always_run", Idempotency::AlwaysRun),
];

impl Modifier {
    pub(super) fn new(name: &str, entry: &Entry, catalog: &Catalog) -> Judged<Self> {
        refuse_strays(&entry.strays, Entry::KEYS)?;
        check_name("the name", name)?;
        let service = find_service(catalog, given("service", &entry.service)?)?;
        let operation = find_operation(&service, given("operation", &entry.operation)?)?;
        let target = attribute_name("target", given("target", &entry.target)?)?;
        let strategy = choose("delete_strategy", &entry.delete_strategy, STRATEGIES)?;
        let idempotency = match entry.idempotency {
            Some(_) => choose("idempotency", &entry.idempotency, IDEMPOTENCIES)?,
            None => Idempotency::CheckBeforeRun,
        };
        let mut after = Vec::new();
        for (attribute, service) in &entry.after {
            after.push((
                attribute_name("after", attribute)?,
                find_service(catalog, service)?,
            ));
        }

        let created = service.operation("create").map_or(&[][..], |op| &op.params);
        let mut payload_fields = Field::union(created, &operation.params);
        let mut settings = settings(entry, &operation, &payload_fields, strategy)?;
        let mut attributes = own_attributes(&service, &target, &after, &settings);
        let fields = settings.iter().map(|setting| setting.field.clone());
        let params = Fields::new(fields.collect(), &attributes);
        for ((setting, named), param) in settings.iter_mut().zip(params.all()).zip(&entry.params) {
            let chosen = &setting.field.attribute;
            if param.attribute.is_some() && *chosen != named.attribute {
                return Err(format!("{name} would have two attributes called {chosen}"));
            }
            setting.field = named.clone();
        }
        payload_fields.retain(|field| Field::find(params.all(), &field.code).is_none());
        payload_fields.extend_from_slice(params.all());
        attributes.splice(1..1, param_attributes(&params, &settings));

        let description = entry.description.clone().unwrap_or_else(|| {
            format!(
                "Runs `{}` on an instance of {}.",
                operation.name, service.name
            )
        });
        let schema = Schema {
            description,
            attributes,
        };
        let anchor = Anchor::new(target, &service);
        let others = service.overlay.dependants.iter();
        let users = others.filter(|it| matches!(it.link, Link::Requires(_)));
        let def = Definition {
            after,
            modify: Some(operation.name),
            always_modifies: idempotency == Idempotency::AlwaysRun,
            can_move: true,
            teardown: match strategy {
                DeleteStrategy::Inverse => Teardown::Undo,
                DeleteStrategy::NoopWarn => Teardown::Forget,
                DeleteStrategy::Error => Teardown::Refuse,
            },
            dependants: Dependants {
                users: users.cloned().collect(),
                ..Dependants::default()
            },
            ..Definition::new(name.to_owned(), Role::Modifier, anchor, schema, params)
        };
        Ok(Self {
            def,
            service,
            settings,
            payload_fields: Fields::new(payload_fields, &[]),
            unusable: None,
        })
    }
}

fn settings(
    entry: &Entry,
    operation: &OperationSpec,
    fields: &[Field],
    strategy: DeleteStrategy,
) -> Judged<Vec<Setting>> {
    let mut settings: Vec<Setting> = Vec::new();
    for param in &entry.params {
        let code = given("code", &param.code).map_err(|cause| format!("params: {cause}"))?;
        let field = Field::find(fields, code).filter(|field| field.modify.is_some());
        let field = field.ok_or_else(|| {
            let codes = list(operation.params.iter().map(|param| &param.code));
            format!(
                "{} has no parameter {code:?}; it has {codes}",
                operation.name
            )
        })?;
        if settings.iter().any(|other| other.field.code == field.code) {
            return Err(format!("the parameter {code} is listed twice"));
        }
        let mut setting = setting(param, field.clone(), strategy)
            .map_err(|cause| format!("parameter {code}: {cause}"))?;
        // What a destroy undoes must be named, or it would undo what nobody asked for.
        setting.required = entry.params.len() == 1 || setting.inverse != Inverse::Keep;
        settings.push(setting);
    }
    if settings.is_empty() {
        return Err("params must name at least one parameter".to_owned());
    }
    let keeps_all = settings.iter().all(|one| one.inverse == Inverse::Keep);
    if strategy == DeleteStrategy::Inverse && keeps_all {
        return Err("every parameter is kept, so there is no inverse; use noop_warn".to_owned());
    }
    Ok(settings)
}

fn setting(param: &ParamEntry, mut field: Field, strategy: DeleteStrategy) -> Judged<Setting> {
    refuse_strays(&param.strays, ParamEntry::KEYS)?;
    if !field.is_modifiable() {
        return Err("it is fixed at create".to_owned());
    }
    if let Some(name) = &param.attribute {
        field.attribute = attribute_name("attribute", name)?;
    }
    let key = param.key.as_deref().map(|code| find_key(&field, code));
    let keys_output = param.keys_output.as_deref();
    let keys_output = keys_output.map(|name| attribute_name("keys_output", name));
    if keys_output.is_some() && key.is_none() {
        return Err("keys_output needs key".to_owned());
    }
    let mut setting = Setting {
        key: key.transpose()?,
        keys_output: keys_output.transpose()?,
        field,
        inverse: Inverse::Keep,
        required: true,
    };
    setting.inverse = inverse(&setting, param.delete_rule.as_ref(), strategy)?;
    Ok(setting)
}

fn inverse(setting: &Setting, rule: Option<&DeleteRule>, of: DeleteStrategy) -> Judged<Inverse> {
    const RULES: &str = "delete_rule must be keep or { off_value: VALUE }";
    let mut undone = setting.counts().chain([&setting.field]);
    let only_grows = undone.any(|field| field.follows(Convention::OnlyGrows));
    match (rule, &setting.field.kind) {
        (Some(DeleteRule::Word(word)), _) if word.eq_ignore_ascii_case("keep") => Ok(Inverse::Keep),
        (Some(DeleteRule::Word(word)), _) => Err(format!("{RULES}; it is {word:?}")),
        (None, _) if of != DeleteStrategy::Inverse => Ok(Inverse::Keep),
        (Some(_), _) if of != DeleteStrategy::Inverse => {
            Err("off_value needs delete_strategy: inverse".to_owned())
        }
        _ if only_grows => {
            Err("it can only grow, so it has no inverse; give it delete_rule: keep".to_owned())
        }
        (Some(_), Kind::Object(_) | Kind::Entries(_)) => {
            Err("a parameter with members takes no off_value".to_owned())
        }
        (Some(DeleteRule::Map(rule)), _) => {
            refuse_strays(&rule.strays, "off_value")?;
            off_value(&setting.field, rule.off_value.as_deref().ok_or(RULES)?)
        }
        (None, Kind::Boolean) => Ok(Inverse::Value(false.into())),
        (None, Kind::Entries(_)) if setting.counts().next().is_some() => Ok(Inverse::Zero),
        (None, Kind::Object(_) | Kind::Entries(_)) => {
            Err("its type has no inverse; give it delete_rule: keep".to_owned())
        }
        (None, _) => Err(format!("its type has no inverse, so {RULES}")),
    }
}

fn off_value(field: &Field, text: &str) -> Judged<Inverse> {
    let written = Value::from(text);
    let place = Place::at("off_value".into(), field);
    let value = field.normalize(&written);
    let mut faults = field.check(&written, &place);
    faults.extend(field.check_limits(&value, OperationKind::Modify, &place));
    faults.extend(field.check_choices(&value, OperationKind::Modify, None, &place));
    match faults.first() {
        Some(fault) => Err(fault.to_string()),
        None if value.is_null() => Err("off_value must not be empty".to_owned()),
        None => Ok(Inverse::Value(value)),
    }
}

fn find_key(field: &Field, code: &str) -> Judged<Field> {
    if !matches!(field.kind, Kind::Entries(_)) {
        return Err("key needs a parameter of the type array-map-fixed".to_owned());
    }
    if field.has_secret() {
        return Err("its entries read back masked, so those of others cannot be kept".to_owned());
    }
    let key = Field::find(field.members(), code.trim()).cloned();
    key.ok_or_else(|| {
        let codes = list(field.members().iter().map(|member| &member.code));
        format!("the key {code:?} is not a member; it has {codes}")
    })
}

fn find_service(catalog: &Catalog, name: &str) -> Judged<Arc<ServiceSpec>> {
    let service = catalog.service(&name.to_lowercase()).cloned();
    service.ok_or_else(|| format!("the catalog has no service {name:?}"))
}

fn find_operation(service: &ServiceSpec, name: &str) -> Judged<OperationSpec> {
    let operation = service.operation(&name.to_lowercase()).ok_or_else(|| {
        let names = list(service.operations.iter().map(|operation| &operation.name));
        format!("{} has no operation {name:?}; it has {names}", service.name)
    })?;
    if LIFECYCLE.contains(&operation.name.as_str()) {
        return Err(format!("only the instance's own resource runs {name}"));
    }
    Ok(operation.clone())
}

fn given<'a>(key: &str, value: &'a Option<String>) -> Judged<&'a str> {
    let text = value.as_deref().map(str::trim);
    text.ok_or_else(|| format!("{key} is missing"))
}

fn choose<T: Copy>(key: &str, value: &Option<String>, choices: &[(&str, T)]) -> Judged<T> {
    let words = list(choices.iter().map(|(word, _)| word));
    let text = given(key, value).map_err(|cause| format!("{cause}; it must be one of {words}"))?;
    let mut choices = choices.iter();
    choices
        .find_map(|(word, choice)| word.eq_ignore_ascii_case(text).then_some(*choice))
        .ok_or_else(|| format!("{key} must be one of {words}; it is {text:?}"))
}

fn attribute_name(key: &str, text: &str) -> Judged<String> {
    let name = text.trim().to_lowercase();
    check_name(key, &name)?;
    if Fields::is_keyword(&name) {
        return Err(format!("{key} {name:?} is a reserved word"));
    }
    Ok(name)
}

fn refuse_strays(strays: &Strays, keys: &str) -> Judged<()> {
    match strays.keys().next() {
        Some(stray) => Err(format!("unknown key {stray:?}; the keys here are {keys}")),
        None => Ok(()),
    }
}

fn list(words: impl Iterator<Item = impl ToString>) -> String {
    let words: Vec<String> = words.map(|word| word.to_string()).collect();
    if words.is_empty() {
        return "none".to_owned();
    }
    words.join(", ")
}

//! What a plan allows an apply to do, judged by the sandbox's values and jobs.

use std::collections::{BTreeMap, BTreeSet};

use nubes_sandbox::Job;
use nubes_sdk::unstable::resource::Role;
use nubes_tests::{Cloud, Value, json};

use super::subject::Subject;
use super::text;

/// The scalars under each path, such as `db clusterConfiguration.cpu` or `org vIPConfigure[space].count`.
pub type Leaves = BTreeMap<String, BTreeSet<String>>;

/// The members that name an entry of a list.
const KEYS: [&str; 5] = ["name", "groupName", "recordName", "port", "path"];

/// What a plan shows of one resource. An unknown value is null.
pub struct Shown {
    pub creates: bool,
    before: Value,
    after: Value,
}

impl Shown {
    /// From a resource's `change` in a plan. `None` if it changes nothing.
    pub fn of(change: &Value) -> Option<Self> {
        let action = &change["actions"];
        if *action == json!(["no-op"]) {
            return None;
        }
        let creates = *action == json!(["create"]);
        assert!(creates || *action == json!(["update"]), "{change}");
        Some(Self {
            creates,
            before: change["before"].clone(),
            after: change["after"].clone(),
        })
    }
}

fn flatten(path: &str, value: &Value, leaves: &mut Leaves) {
    match value {
        Value::Object(members) => {
            for (key, member) in members {
                // A zone lists a record's values bare.
                match key.as_str() {
                    "record" => flatten(path, member, leaves),
                    _ => flatten(&format!("{path}.{key}"), member, leaves),
                }
            }
        }
        Value::Array(items) => {
            for item in items {
                match KEYS.iter().find_map(|key| item.get(key)) {
                    Some(key) => flatten(&format!("{path}[{}]", text(key)), item, leaves),
                    None => flatten(path, item, leaves),
                }
            }
        }
        Value::String(text) if text.starts_with(['[', '{']) => {
            flatten(path, &text.parse().unwrap(), leaves)
        }
        scalar if text(scalar).is_empty() => {}
        scalar => drop(
            leaves
                .entry(path.to_owned())
                .or_default()
                .insert(text(scalar)),
        ),
    }
}

/// All that the account holds.
pub fn account(cloud: &Cloud) -> Leaves {
    let mut leaves = Leaves::new();
    for it in cloud.instances() {
        let mut all = json!(it.sub_resources);
        all["record"].take();
        all["status"] = it.status.into();
        all.as_object_mut().unwrap().extend(it.params);
        flatten(&it.name, &all, &mut leaves);
    }
    leaves
}

/// The path under which the platform has the values of `subject`.
fn root_of(subject: &Subject) -> String {
    let (anchor, def) = (&subject.anchor, subject.def);
    let service = &def.anchor.service.as_ref().unwrap().name;
    match def.name.strip_prefix(&format!("{service}_")) {
        Some("record") => format!("{anchor}.records[{}]", text(&subject.params["recordName"])),
        Some(noun) if def.role == Role::SubResource => format!("{anchor}.{noun}"),
        _ => anchor.clone(),
    }
}

/// The parameters among a plan's `attributes`, under the paths that [`account`] gives them.
fn planned(subject: &Subject, attributes: &Value) -> Leaves {
    let (root, mut leaves) = (root_of(subject), Leaves::new());
    if subject.is_generic {
        flatten(&root, &attributes["params"], &mut leaves);
    }
    for slot in subject.def.fields.slots().filter(|_| !subject.is_generic) {
        let (path, holder) = match slot.parent {
            Some(it) => (format!("{root}.{}", it.code), &attributes[&it.attribute]),
            None => (root.clone(), attributes),
        };
        let path = format!("{path}.{}", slot.field.code);
        flatten(&path, &holder[&slot.field.attribute], &mut leaves);
    }
    leaves
}

/// The paths whose values differ.
fn differing(one: &Leaves, other: &Leaves) -> BTreeSet<String> {
    let paths = one.keys().chain(other.keys());
    paths
        .filter(|it| one.get(*it) != other.get(*it))
        .cloned()
        .collect()
}

pub fn is_under(path: &str, root: &str) -> bool {
    let rest = path.strip_prefix(root);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
}

/// What a plan allows.
#[derive(Default)]
pub struct Allowed {
    /// As `"modify NAME"`.
    jobs: BTreeSet<String>,
    /// The new value of each path that the plan shows as changed.
    pub values: BTreeMap<String, Option<BTreeSet<String>>>,
    /// The paths under which anything may change: the plan does not know, or must not show it.
    open: Vec<String>,
}

impl Allowed {
    pub fn add(&mut self, subject: &Subject, shown: &Shown) {
        let (def, anchor, root) = (subject.def, &subject.anchor, root_of(subject));
        let changes = |name: &str| shown.before[name] != shown.after[name];
        let [before, after] = [&shown.before, &shown.after].map(|it| planned(subject, it));
        let (paths, mut jobs) = (differing(&before, &after), Vec::new());
        let secret = subject
            .write_only
            .filter(|it| changes(&format!("{}_wo_version", it.attribute)));
        if shown.creates && def.role != Role::Modifier {
            jobs.extend(def.create.as_deref());
            self.open.push(root.clone());
        }
        if shown.creates || secret.is_some() || !paths.is_empty() {
            jobs.extend(def.modify.as_deref());
        }
        self.open
            .extend(secret.map(|it| format!("{root}.{}", it.code)));
        // `nubes_instance` shows no old value for a parameter that is set for the first time.
        let is_new =
            |root: &String| subject.is_generic && !before.keys().any(|it| is_under(it, root));
        let roots = def
            .fields
            .all()
            .iter()
            .map(|it| format!("{root}.{}", it.code));
        let is_set = |root: &String| after.keys().any(|it| is_under(it, root));
        self.open.extend(roots.filter(is_new).filter(is_set));
        if changes("suspended") && !shown.after["suspended"].is_null() {
            let (job, status) = match shown.after["suspended"] == true {
                true => ("suspend", "suspended"),
                false => ("resume", "running"),
            };
            jobs.push(job);
            (self.values).insert(format!("{root}.status"), Some([status.into()].into()));
        }
        jobs.extend(changes("git_revision").then_some("redeploy"));
        jobs.extend(changes("reconcile_trigger").then_some("reconcile"));
        (self.jobs).extend(jobs.iter().map(|job| format!("{job} {anchor}")));
        // The platform has no value for what a create leaves unknown.
        let paths = paths
            .into_iter()
            .filter(|it| !shown.creates || after.contains_key(it));
        (self.values).extend(paths.map(|path| (path.clone(), after.get(&path).cloned())));
    }

    pub fn check(&self, jobs: &[Job], before: &Leaves, after: &Leaves) {
        for job in jobs.iter().filter(|it| !it.by_portal) {
            let job = format!("{} {}", job.operation, job.instance);
            assert!(self.jobs.contains(&job), "the plan did not show {job}");
        }
        for path in differing(before, after) {
            let [was, is] = [before, after].map(|it| it.get(&path));
            let is_shown = self
                .values
                .get(&path)
                .is_some_and(|shown| match (shown, was, is) {
                    // A set keeps what others have added since the plan.
                    (Some(shown), Some(was), Some(is)) => {
                        shown.is_subset(is) && is.difference(shown).all(|it| was.contains(it))
                    }
                    _ => shown.as_ref() == is,
                });
            // A job fills in the default of what had no value.
            let entry = path.rfind(']').map(|end| &path[..=end]);
            let is_filled = was.is_none()
                && !self.values.contains_key(&path)
                && entry.is_none_or(|entry| self.values.keys().any(|it| is_under(it, entry)));
            assert!(
                is_shown || is_filled || self.open.iter().any(|root| is_under(&path, root)),
                "{path} went from {was:?} to {is:?}, and the plan showed {:?}",
                self.values.get(&path)
            );
        }
    }
}

/// The paths that a plan must leave as they are, since `ignore_changes` names them.
pub fn ignored(subject: &Subject) -> Vec<String> {
    let root = root_of(subject);
    let path_of = |ignored: &String| {
        let (name, member) = ignored.split_once('.').unwrap_or((ignored, ""));
        let field = subject
            .def
            .fields
            .all()
            .iter()
            .find(|it| it.attribute == name);
        let path = match (name, field) {
            ("all" | "params", _) => root.clone(),
            ("suspended", _) => format!("{root}.status"),
            (_, field) => format!("{root}.{}", field?.code),
        };
        let inner = field.and_then(|it| it.members().iter().find(|it| it.attribute == member));
        let member = inner.map_or(member, |it| &it.code);
        Some(format!("{path}.{member}").trim_end_matches('.').to_owned())
    };
    subject.ignored.iter().filter_map(path_of).collect()
}

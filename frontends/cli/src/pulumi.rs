//! An export as the file for `pulumi import --file`. Pulumi reads the values and writes the program.

use std::collections::{BTreeSet, HashMap};

use heck::ToUpperCamelCase;
use nubes_sdk::unstable::tools::export::{Address, Export, Exported, Expr, Labels};
use serde_json::{Value, json};

pub struct ImportFile<'a> {
    export: &'a Export,
    /// Each name is also a variable of the program, so it is unique among all types.
    names: HashMap<&'a Address, String>,
    /// Whether no other resource has its id. A modifier has that of its instance.
    has_own_id: HashMap<&'a Address, bool>,
}

impl<'a> ImportFile<'a> {
    pub fn new(export: &'a Export) -> Self {
        let mut uses = HashMap::<&str, usize>::new();
        for exported in &export.resources {
            *uses.entry(&exported.import_id).or_default() += 1;
        }
        let mut labels = Labels::default();
        let mut names = HashMap::new();
        let mut has_own_id = HashMap::new();
        for exported in &export.resources {
            let address = &exported.address;
            let name = format!("{} {}", address.type_name, address.label);
            names.insert(address, labels.next("", &name));
            has_own_id.insert(address, uses[exported.import_id.as_str()] == 1);
        }
        Self {
            export,
            names,
            has_own_id,
        }
    }

    pub fn to_text(&self) -> String {
        let entry = |exported: &Exported| {
            let address = &exported.address;
            json!({
                "type": format!("nubes:index:{}", address.type_name.to_upper_camel_case()),
                "name": self.names[address],
                "id": exported.import_id,
            })
        };
        let resources = Value::from_iter(self.export.resources.iter().map(entry));
        format!("{:#}\n", json!({"resources": resources}))
    }

    /// What the user has to add to the program.
    pub fn notes(&self) -> Vec<String> {
        let variables = self.export.variables.iter();
        let causes = variables.filter_map(|it| it.required_because.as_ref());
        let mut notes = Vec::from_iter(causes.map(|it| format!("write it into the program: {it}")));

        let resources = self.export.resources.iter();
        let lines = Vec::from_iter(resources.filter_map(|it| self.lost_order(it)));
        if !lines.is_empty() {
            notes.push(format!(
                "the file cannot hold this order, which a destroy needs. Add it to the program:\n{}",
                lines.join("\n")
            ));
        }
        notes
    }

    /// The references that Pulumi will not find. It finds a value that is the id of exactly one resource.
    fn lost_order(&self, exported: &Exported) -> Option<String> {
        let mut lost = BTreeSet::new();
        for (name, value) in &exported.attributes {
            for (to, attribute) in references(value) {
                let is_imported = !exported.order_only.contains(name);
                if !(is_imported && attribute == "id" && self.has_own_id[to]) {
                    lost.insert(self.names[to].as_str());
                }
            }
        }
        if lost.is_empty() {
            return None;
        }
        let name = &self.names[&exported.address];
        let first = Vec::from_iter(lost).join(", ");
        Some(format!("  {name} depends on {first}"))
    }
}

/// Each resource that `value` refers to, with the attribute.
fn references(value: &Expr) -> Vec<(&Address, &str)> {
    match value {
        Expr::Reference { to, attribute, .. } => vec![(to, attribute)],
        Expr::List(items) => items.iter().flat_map(references).collect(),
        Expr::Object(members) => members.iter().flat_map(|(_, it)| references(it)).collect(),
        Expr::Json(inner) => references(inner),
        Expr::Scalar(_) | Expr::Variable(_) => Vec::new(),
    }
}

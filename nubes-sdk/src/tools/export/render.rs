//! Drafts as resources: in order, labelled, with references and variables in place.

use super::draft::Draft;
use super::labels::Labels;
use super::link::{Link, Links};
use super::{Address, Export, Exported, Expr, Variable};
use crate::InstanceUid;
use crate::cloud::order;
use crate::resource::{Attribute, AttributeType, Presence};
use crate::value::{Field, Kind, Lookup, Value};

struct Renderer<'a> {
    links: &'a Links,
    /// The addresses of the drafts that are written so far. Only these are referred to, so there
    /// is no cycle.
    written: Vec<Option<Address>>,
    labels: Labels,
    export: Export,
}

pub fn render(drafts: &[Draft], links: &Links, notes: Vec<String>) -> Export {
    let mut renderer = Renderer {
        links,
        written: vec![None; drafts.len()],
        labels: Labels::default(),
        export: Export {
            notes,
            ..Export::default()
        },
    };
    let needs = Vec::from_iter((0..drafts.len()).map(|at| links.wishes(at)));
    for at in order::sorted(&needs) {
        renderer.resource(at, &drafts[at]);
    }
    renderer.export
}

impl Renderer<'_> {
    fn resource(&mut self, at: usize, draft: &Draft) {
        let address = Address {
            type_name: draft.ty.name().to_owned(),
            label: self.labels.next(draft.ty.name(), &draft.name),
        };
        let mut attributes = Vec::new();
        for attribute in &draft.ty.schema().attributes {
            let mut links = self.links.whole[at].iter();
            let link = links.find(|(name, _)| *name == attribute.name);
            let value = draft.config.at(&attribute.name);
            let expr = link
                .and_then(|(_, link)| self.reference(link))
                .or_else(|| self.attribute(draft, &address, &attribute.name, attribute, value));
            attributes.extend(expr.map(|expr| (attribute.name.clone(), expr)));
        }
        let order_only = attributes.iter().map(|(name, _)| name.clone());
        let order_only = order_only.filter(|name| !draft.config.contains_key(name));
        self.written[at] = Some(address.clone());
        self.export.resources.push(Exported {
            address,
            import_id: draft.import_id.clone(),
            order_only: order_only.collect(),
            attributes,
        });
    }

    fn attribute(
        &mut self,
        draft: &Draft,
        owner: &Address,
        path: &str,
        attribute: &Attribute,
        value: &Value,
    ) -> Option<Expr> {
        let field = attribute.field.as_ref();
        Some(match (value, &attribute.ty) {
            (Value::Null, _) => return None,
            (Value::Unknown, _) => self.variable(draft, owner, path, attribute),
            (_, AttributeType::Object(members)) => {
                let member = |member: &Attribute| {
                    let (path, value) = (format!("{path}.{}", member.name), value.at(&member.name));
                    let expr = self.attribute(draft, owner, &path, member, value)?;
                    Some((member.name.clone(), expr))
                };
                Expr::Object(members.iter().filter_map(member).collect())
            }
            (_, AttributeType::Json) => match field.map(|field| field.normalize(value)) {
                Some(parsed @ (Value::List(_) | Value::Object(_))) => {
                    Expr::Json(Box::new(self.value(field, &parsed)))
                }
                _ => self.value(None, value),
            },
            _ => self.value(field, value),
        })
    }

    fn value(&self, field: Option<&Field>, value: &Value) -> Expr {
        match value {
            Value::List(items) => {
                Expr::List(items.iter().map(|item| self.value(field, item)).collect())
            }
            Value::Object(members) => {
                let member = |(key, value): (&String, &Value)| {
                    let field = field.and_then(|field| Field::find(field.members(), key));
                    (key.clone(), self.value(field, value))
                };
                Expr::Object(members.iter().map(member).collect())
            }
            scalar => field
                .filter(|field| matches!(field.kind, Kind::Reference(_)))
                .and_then(|_| InstanceUid::parse(scalar.as_str()?))
                .and_then(|uid| self.links.to(uid).find_map(|link| self.reference(link)))
                .unwrap_or_else(|| Expr::Scalar(scalar.clone())),
        }
    }

    fn reference(&self, link: &Link) -> Option<Expr> {
        Some(Expr::Reference {
            to: self.written[link.draft].clone()?,
            attribute: link.attribute.clone(),
            index: link.index,
        })
    }

    fn variable(
        &mut self,
        draft: &Draft,
        owner: &Address,
        path: &str,
        attribute: &Attribute,
    ) -> Expr {
        let Address { type_name, label } = owner;
        let name = self.labels.next("", &format!("{type_name} {label} {path}"));
        let required = attribute.presence == Presence::Required;
        let place = format!("{path} of {type_name} {label}");
        let has_credentials = draft.with_credentials.iter().any(|it| it == path);
        let cause = match has_credentials {
            true => format!("the {place} holds credentials"),
            false => format!("the platform shows no valid {place}"),
        };
        self.export.variables.push(Variable {
            name: name.clone(),
            description: format!("The {place}."),
            // Only a secret is left to the user when the schema does not demand it.
            sensitive: attribute.sensitive || has_credentials || !required,
            required_because: required.then_some(cause),
        });
        Expr::Variable(name)
    }
}

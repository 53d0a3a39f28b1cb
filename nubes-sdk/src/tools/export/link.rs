//! Which resource each value refers to.
//!
//! The modifiers of one instance form a chain, and what refers to the instance refers to the end
//! of that chain. A modifier that must follow a descendant of its instance stays outside it.

use std::collections::{BTreeSet, HashMap};

use super::draft::{Draft, Role};
use crate::resource::links::to_siblings;
use crate::resource::own::ID;
use crate::resource::{AttributeType, Presence, ResourceType};
use crate::value::Lookup;
use crate::{InstanceUid, ServiceId};

/// An attribute of the draft at a position, or an item of that attribute.
#[derive(Debug, Clone)]
pub struct Link {
    pub draft: usize,
    pub attribute: String,
    pub index: Option<usize>,
}

pub struct Links {
    /// What gives each instance's id: its own resource, then each modifier of its chain.
    chains: HashMap<InstanceUid, Vec<Link>>,
    /// For each draft, the attributes that are a reference as a whole.
    pub whole: Vec<Vec<(String, Link)>>,
    /// For each draft, the instances that its parameters refer to.
    references: Vec<Vec<InstanceUid>>,
}

impl Links {
    pub fn new(drafts: &[Draft]) -> Self {
        let mut links = Self {
            chains: HashMap::new(),
            whole: vec![Vec::new(); drafts.len()],
            references: drafts.iter().map(Draft::references).collect(),
        };
        for (at, draft) in drafts.iter().enumerate() {
            links.attach(at, draft);
        }
        links.follow_descendants(drafts);
        links.share_keys(drafts);
        links.name_siblings(drafts);
        links
    }

    /// What may give the id of `instance`, the best first.
    pub fn to(&self, instance: InstanceUid) -> impl Iterator<Item = &Link> {
        self.chains.get(&instance).into_iter().flatten().rev()
    }

    /// The drafts that the one at `at` would like to come after.
    pub fn wishes(&self, at: usize) -> Vec<usize> {
        let referred = self.references[at].iter();
        let ends = referred.filter_map(|uid| self.to(*uid).next());
        let whole = self.whole[at].iter().map(|(_, link)| link);
        whole.chain(ends).map(|link| link.draft).collect()
    }

    fn attach(&mut self, at: usize, draft: &Draft) {
        let link = |attribute: &str| Link {
            draft: at,
            attribute: attribute.to_owned(),
            index: None,
        };
        let chain = self.chains.entry(draft.instance).or_default();
        let (attribute, to) = match &draft.role {
            Role::Instance(_) => return chain.push(link(ID)),
            Role::Child(attribute) => (attribute.as_str(), chain.first().cloned()),
            Role::Modifier(modifier, _) => {
                let previous = chain.last().cloned();
                if modifier.def().after.is_empty() && previous.is_some() {
                    chain.push(link(modifier.def().anchor.attribute.as_str()));
                }
                (modifier.def().anchor.attribute.as_str(), previous)
            }
        };
        self.whole[at].extend(to.map(|to| (attribute.to_owned(), to)));
    }

    /// `instance` and all that it refers to, directly or not.
    fn lineage(&self, instance: InstanceUid) -> BTreeSet<InstanceUid> {
        let mut found = BTreeSet::new();
        let mut pending = vec![instance];
        while let Some(next) = pending.pop() {
            if found.insert(next)
                && let Some(own) = self.to(next).last()
            {
                pending.extend(&self.references[own.draft]);
            }
        }
        found
    }

    /// Fills each ordering attribute with the first instance of its service below the target.
    fn follow_descendants(&mut self, drafts: &[Draft]) {
        let afters = |draft: &Draft| draft.ty.def().after.clone();
        let wanted = drafts.iter().flat_map(afters);
        let wanted = BTreeSet::from_iter(wanted.map(|(_, service)| service.service_id));
        let mut first = HashMap::<(InstanceUid, ServiceId), InstanceUid>::new();
        for draft in drafts {
            if let Role::Instance(service) = draft.role
                && wanted.contains(&service)
            {
                for ancestor in self.lineage(draft.instance) {
                    first.entry((ancestor, service)).or_insert(draft.instance);
                }
            }
        }
        for (at, draft) in drafts.iter().enumerate() {
            for (attribute, service) in afters(draft) {
                let below = first.get(&(draft.instance, service.service_id));
                let link = below.and_then(|uid| self.to(*uid).last()).cloned();
                self.whole[at].extend(link.map(|link| (attribute, link)));
            }
        }
    }

    /// A parameter that names another sub-resource, as a database does its owner, is taken from that one.
    fn name_siblings(&mut self, drafts: &[Draft]) {
        let mut by_name = HashMap::new();
        for (at, draft) in drafts.iter().enumerate() {
            let def = draft.ty.def();
            if let (Some(list), [part]) = (def.list.as_deref(), &def.identity[..]) {
                let link = Link {
                    draft: at,
                    attribute: part.attribute.clone(),
                    index: None,
                };
                by_name.insert((draft.instance, list, draft.text(&part.attribute)), link);
            }
        }
        for (at, draft) in drafts.iter().enumerate() {
            let def = draft.ty.def();
            for sibling in to_siblings(def, &def.fields.values(&draft.config)) {
                let Some(attribute) = sibling.attribute else {
                    continue;
                };
                let key = (draft.instance, sibling.list, draft.text(attribute));
                if let Some(link) = by_name.get(&key) {
                    self.whole[at].push((attribute.to_owned(), link.clone()));
                }
            }
        }
    }

    /// A modifier's text that is a key of another modifier, further up, is taken from that one.
    fn share_keys(&mut self, drafts: &[Draft]) {
        let mut keys = HashMap::new();
        for (at, draft) in drafts.iter().enumerate() {
            let Role::Modifier(modifier, state) = &draft.role else {
                continue;
            };
            let outputs = modifier.schema().attributes.iter().filter(|attribute| {
                attribute.presence == Presence::Computed
                    && matches!(attribute.ty, AttributeType::StringList)
            });
            for output in outputs {
                for (index, key) in state.at(&output.name).scalars().into_iter().enumerate() {
                    let link = Link {
                        draft: at,
                        attribute: output.name.clone(),
                        index: Some(index),
                    };
                    keys.insert((draft.instance, key), link);
                }
            }
        }
        for (at, draft) in drafts.iter().enumerate() {
            let Role::Modifier(modifier, _) = &draft.role else {
                continue;
            };
            let lineage = self.lineage(draft.instance);
            for field in modifier.def().fields.all() {
                let link = draft.text(&field.attribute).and_then(|text| {
                    let mut owners = lineage.iter();
                    owners.find_map(|uid| keys.get(&(*uid, text.to_owned())))
                });
                self.whole[at].extend(link.map(|link| (field.attribute.clone(), link.clone())));
            }
        }
    }
}

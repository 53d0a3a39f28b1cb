//! Secrets, and the mask that the platform shows in their place.

use super::{Field, Kind, Lookup, Place, Value};

/// What stands in a secret's place.
pub const MASK: &str = "*******";

impl Value {
    /// Whether this is the platform's mask.
    #[doc(hidden)]
    pub fn is_mask(&self) -> bool {
        self.as_str()
            .is_some_and(|text| text.len() > 3 && text.bytes().all(|byte| byte == b'*'))
    }

    /// The same shape with the mask for every scalar that is not blank.
    #[doc(hidden)]
    pub fn masked(&self) -> Self {
        match self {
            Self::List(items) => Self::List(items.iter().map(Self::masked).collect()),
            Self::Object(members) => Self::Object(
                members
                    .iter()
                    .map(|(key, member)| (key.clone(), member.masked()))
                    .collect(),
            ),
            blank if blank.is_blank() => blank.clone(),
            _ => MASK.into(),
        }
    }

    /// The text of every scalar in this value.
    #[doc(hidden)]
    pub fn scalars(&self) -> Vec<String> {
        match self {
            Self::List(items) => items.iter().flat_map(Self::scalars).collect(),
            Self::Object(members) => members.values().flat_map(Self::scalars).collect(),
            Self::Null | Self::Unknown => Vec::new(),
            scalar => vec![scalar.to_text()],
        }
    }
}

impl Field {
    /// Whether this field or a member of it is secret.
    pub fn has_secret(&self) -> bool {
        self.secret || self.members().iter().any(Self::has_secret)
    }

    /// A value in normal form with its secret parts masked.
    pub fn mask(&self, value: &Value) -> Value {
        if self.secret {
            return value.masked();
        }
        self.map_leaves(value, &mut |leaf, part| {
            if leaf.has_secret() {
                part.masked()
            } else {
                part.clone()
            }
        })
    }

    /// The secret scalars of a value in normal form, and the credentials in its URLs.
    pub fn secrets_in(&self, value: &Value) -> Vec<String> {
        let mut secrets = value.url_credentials();
        self.walk(value, &Place::default(), &mut |field, part, _| {
            if field.secret {
                secrets.extend(part.scalars());
            }
        });
        secrets
    }

    /// `live` with the mask for each secret that an entry or an object must have, and leaves out.
    pub fn mask_withheld(&self, mut live: Value) -> Value {
        let structures = match &mut live {
            Value::List(entries) => entries.as_mut_slice(),
            other => std::slice::from_mut(other),
        };
        for member in self.members().iter().filter(|it| it.secret) {
            let rules = member.create.as_ref().or(member.modify.as_ref());
            for structure in structures.iter_mut() {
                if let Value::Object(shown) = structure
                    && rules.is_some_and(|rules| rules.required)
                    && !shown.is_empty()
                    && shown.at(&member.code).is_null()
                {
                    shown.insert(member.code.clone(), MASK.into());
                }
            }
        }
        live
    }

    /// `live` with each mask replaced by what `known` has in that place, if it has anything.
    pub fn unmask(&self, live: &Value, known: &Value) -> Value {
        match live {
            _ if !live.any(&Value::is_mask) => live.clone(),
            mask if mask.is_mask() && !known.is_null() => known.clone(),
            Value::Object(members) => Value::Object(
                members
                    .iter()
                    .map(|(key, member)| (key.clone(), self.unmask(member, known.at(key))))
                    .collect(),
            ),
            Value::List(entries) => {
                let mut counterpart = self.pairing(known);
                let unmask =
                    |(at, entry)| self.unmask(entry, counterpart(&without_masks(entry), at));
                Value::List(entries.iter().enumerate().map(unmask).collect())
            }
            _ => live.clone(),
        }
    }

    /// [`Field::unmask`], with `known` also standing in for what the platform does not report.
    pub fn fill(&self, live: &Value, known: &Value) -> Value {
        let fill_members = |live: &Value, known: &Value| {
            let mut filled = live.clone();
            if let (Value::Object(members), Some(known)) = (&mut filled, known.as_object()) {
                for (code, value) in known {
                    members.entry(code.clone()).or_insert_with(|| value.clone());
                }
            }
            filled
        };
        match (&self.kind, self.unmask(live, known)) {
            (_, Value::Null) => known.clone(),
            (Kind::Object(_), live) => fill_members(&live, known),
            (Kind::Entries(_), Value::List(entries)) => {
                let (entries, mut counterpart) = (entries.iter().enumerate(), self.pairing(known));
                let filled = entries.map(|(at, entry)| fill_members(entry, counterpart(entry, at)));
                Value::List(filled.collect())
            }
            (_, live) => live,
        }
    }

    /// [`Field::unmask`], with null for the masks that remain.
    pub fn unmask_or_drop(&self, live: &Value, known: &Value) -> Value {
        if known.any(&Value::is_mask) {
            return self.unmask(live, known);
        }
        without_masks(&self.unmask(live, known))
    }
}

fn without_masks(value: &Value) -> Value {
    match value {
        mask if mask.is_mask() => Value::Null,
        Value::List(items) => Value::List(items.iter().map(without_masks).collect()),
        Value::Object(members) => Value::Object(
            members
                .iter()
                .filter(|(_, member)| !member.is_mask())
                .map(|(key, member)| (key.clone(), without_masks(member)))
                .collect(),
        ),
        _ => value.clone(),
    }
}

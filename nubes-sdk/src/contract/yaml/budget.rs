//! Measuring a document as its aliases would expand it, before anything is built from it.
//!
//! `serde-saphyr` has such limits built in, but it refuses a blank or `null` where text is expected,
//! so some stored files would no longer open. Its errors also leave out the key's path.

use std::cell::Cell;
use std::fmt;

use serde::de::{
    self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor,
};

const MAX_DEPTH: usize = 32;
/// Far above the nesting limit, since brackets inside text are counted too.
const MAX_OPEN_BRACKETS: usize = 1000;
const MAX_NODES: usize = 100_000;
const MAX_TEXT: usize = 4 << 20;

/// Fails at the first place where `text` passes a limit.
pub fn check(text: &str) -> serde_yaml::Result<()> {
    check_brackets(text)?;
    let root = Node {
        nodes: &Cell::new(0),
        text: &Cell::new(0),
        depth: 0,
        is_key: false,
    };
    root.deserialize(serde_yaml::Deserializer::from_str(text))
}

/// The parser is slow on deep brackets, and reads the whole file before any of it can be measured.
fn check_brackets(text: &str) -> serde_yaml::Result<()> {
    let mut open = 0_usize;
    for (line, number) in text.lines().zip(1..) {
        for byte in line.bytes() {
            match byte {
                b'[' | b'{' => open += 1,
                b']' | b'}' => open = open.saturating_sub(1),
                _ => {}
            }
            if open > MAX_OPEN_BRACKETS {
                return Err(de::Error::custom(format!(
                    "{} at line {number}",
                    too_deep()
                )));
            }
        }
    }
    Ok(())
}

fn too_deep() -> String {
    format!("the nesting passes the limit of {MAX_DEPTH} levels")
}

/// One place in the document, with the totals so far.
#[derive(Clone, Copy)]
struct Node<'a> {
    nodes: &'a Cell<usize>,
    text: &'a Cell<usize>,
    depth: usize,
    is_key: bool,
}

impl Node<'_> {
    fn count<E: de::Error>(self, bytes: usize) -> Result<(), E> {
        self.nodes.set(self.nodes.get() + 1);
        self.text.set(self.text.get() + bytes);
        let limit = if self.nodes.get() > MAX_NODES {
            format!("{MAX_NODES} keys and values")
        } else if self.text.get() > MAX_TEXT {
            format!("{} MiB of text", MAX_TEXT >> 20)
        } else {
            return Ok(());
        };
        Err(E::custom(format!(
            "with its aliases expanded the file passes the limit of {limit}"
        )))
    }

    fn enter<E: de::Error>(self) -> Result<Self, E> {
        self.count(0)?;
        if self.depth == MAX_DEPTH {
            return Err(E::custom(too_deep()));
        }
        Ok(Self {
            depth: self.depth + 1,
            is_key: false,
            ..self
        })
    }
}

impl<'de> DeserializeSeed<'de> for Node<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($visit:ident($($ty:ty)?))*) => {$(
        fn $visit<E: de::Error>(self $(, _: $ty)?) -> Result<(), E> {
            self.count(size_of::<($($ty,)?)>())
        }
    )*};
}

impl<'de> Visitor<'de> for Node<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any YAML value")
    }

    scalars! {
        visit_unit() visit_none() visit_bool(bool) visit_f64(f64)
        visit_i64(i64) visit_u64(u64) visit_i128(i128) visit_u128(u128)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        // The parser takes it for an ordinary key, which would drop what it merges without a word.
        if self.is_key && text == "<<" {
            return Err(E::custom(
                "the merge key << is not supported; write the keys out",
            ));
        }
        self.count(text.len())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let item = self.enter()?;
        while items.next_element_seed(item)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let value = self.enter()?;
        let key = Self {
            is_key: true,
            ..value
        };
        while members.next_entry_seed(key, value)?.is_some() {}
        Ok(())
    }

    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<(), A::Error> {
        let inner = self.enter()?;
        tagged.variant_seed(inner)?.1.newtype_variant_seed(inner)
    }
}

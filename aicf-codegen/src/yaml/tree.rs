//! Reading YAML into JSON's kinds of value, with `<<` merges applied and a limit on how far aliases expand.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::fmt;

use aicf_core::json::{Builder, MAX_DEPTH, Number};
use aicf_core::text::backticked;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

pub const OUT_OF_PROPORTION: &str = "its aliases expand out of proportion to its size";
const MERGE_KEY: &str = "<<";

pub enum Tree {
    Null,
    Bool(bool),
    Number(Number),
    String(String),
    List(Vec<Tree>),
    Map(Vec<(String, Tree)>),
}

impl Tree {
    pub fn write(&self, out: &mut Builder<'_>) {
        match self {
            Self::Null => out.null(),
            Self::Bool(value) => out.bool(*value),
            Self::Number(number) => out.number(*number),
            Self::String(text) => out.string(text),
            Self::List(items) => out.array(|out| items.iter().for_each(|item| item.write(out))),
            Self::Map(members) => out.object(|out| {
                for (key, value) in members {
                    out.key(key);
                    value.write(out);
                }
            }),
        }
    }
}

/// How many more values and string bytes a file may expand to. Without a limit, a small file of nested
/// aliases could fill the memory.
pub struct Budget(Cell<usize>);

impl Budget {
    pub fn for_text(text: &str) -> Self {
        Self(Cell::new(8 * text.len() + (1 << 18)))
    }

    pub fn seed(&self) -> Seed<'_> {
        Seed { budget: self, depth: 0 }
    }

    fn spend<E: Error>(&self, amount: usize) -> Result<(), E> {
        self.0.set(self.0.get().checked_sub(amount).ok_or_else(|| E::custom(OUT_OF_PROPORTION))?);
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub struct Seed<'b> {
    budget: &'b Budget,
    depth: usize,
}

impl Seed<'_> {
    fn deeper<E: Error>(self) -> Result<Self, E> {
        if self.depth == MAX_DEPTH {
            return Err(E::custom(format_args!("values are nested more than {MAX_DEPTH} deep")));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }
}

impl<'de> DeserializeSeed<'de> for Seed<'_> {
    type Value = Tree;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Tree, D::Error> {
        self.budget.spend(1)?;
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Seed<'_> {
    type Value = Tree;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value that JSON can hold, with no `!` tag")
    }

    fn visit_unit<E>(self) -> Result<Tree, E> {
        Ok(Tree::Null)
    }

    fn visit_none<E>(self) -> Result<Tree, E> {
        Ok(Tree::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Tree, E> {
        Ok(Tree::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Tree, E> {
        Ok(Tree::Number(Number::Signed(value)))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Tree, E> {
        Ok(Tree::Number(i64::try_from(value).map_or(Number::Unsigned(value), Number::Signed)))
    }

    // Beyond 64 bits a number is held as in a JSON file: as the nearest `f64`.
    fn visit_i128<E: Error>(self, value: i128) -> Result<Tree, E> {
        Ok(Tree::Number(Number::Float(value as f64)))
    }

    fn visit_u128<E: Error>(self, value: u128) -> Result<Tree, E> {
        Ok(Tree::Number(Number::Float(value as f64)))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Tree, E> {
        Ok(Tree::Number(Number::from_f64(value)))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Tree, E> {
        self.budget.spend(text.len())?;
        Ok(Tree::String(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Tree, A::Error> {
        let seed = self.deeper()?;
        let mut items = Vec::new();
        while let Some(item) = access.next_element_seed(seed)? {
            items.push(item);
        }
        Ok(Tree::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Tree, A::Error> {
        let seed = self.deeper()?;
        let mut members = Vec::new();
        let mut keys = BTreeSet::new();
        while let Some(key) = access.next_key_seed(NewKey(&mut keys))? {
            self.budget.spend(key.len())?;
            members.push((key, access.next_value_seed(seed)?));
        }
        if let Some(position) = members.iter().position(|(key, _)| key == MERGE_KEY) {
            let sources = match members.remove(position).1 {
                Tree::List(sources) => sources,
                source => vec![source],
            };
            let mut merged = Vec::new();
            for source in sources {
                let Tree::Map(entries) = source else {
                    return Err(A::Error::custom("`<<` takes a mapping or a list of mappings"));
                };
                merged.extend(entries.into_iter().filter(|(key, _)| keys.insert(key.clone())));
            }
            members.splice(position..position, merged);
        }
        Ok(Tree::Map(members))
    }
}

/// Reads any scalar key as its text, and fails at one that the mapping already has.
struct NewKey<'k>(&'k mut BTreeSet<String>);

impl<'de> DeserializeSeed<'de> for NewKey<'_> {
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<String, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for NewKey<'_> {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key that is text")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<String, E> {
        if self.0.insert(key.to_owned()) {
            Ok(key.to_owned())
        } else {
            Err(E::custom(format_args!("duplicate key {}", backticked(key))))
        }
    }
}

//! Finding a value in YAML text. `serde_yaml` tells positions only in errors, so the text is read again
//! by a visitor that walks to the value and fails there.

use std::fmt;

use aicf_core::json::Json;
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

/// The byte offset in `text` of the node at `index` of `root`. For a member that `<<` merged in, it is the
/// offset of the mapping that it was merged into.
pub fn offset_of(text: &str, root: Json<'_>, index: usize) -> usize {
    let path = root.path_to(index);
    let is_key = path.last().and_then(|(_, key)| *key).is_some_and(|key| key.index() == index);
    let failure = serde_yaml::Deserializer::from_str(text)
        .find_map(|document| Seek { path: &path, is_key }.deserialize(document).err());
    failure.and_then(|error| error.location()).map_or(0, |location| location.index())
}

#[derive(Clone, Copy)]
struct Seek<'p> {
    path: &'p [(usize, Option<Json<'p>>)],
    /// Whether to stop at the last step's key and not at its value.
    is_key: bool,
}

impl<'de> DeserializeSeed<'de> for Seek<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

// serde's default `visit_*` methods fail on every scalar. That is wanted: the walk skips all other values, so
// a scalar that it visits is the target, and the error carries its position.
impl<'de> Visitor<'de> for Seek<'_> {
    type Value = ();

    fn expecting(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<(), A::Error> {
        if let [(position, _), path @ ..] = self.path {
            for _ in 0..*position {
                access.next_element::<IgnoredAny>()?;
            }
            access.next_element_seed(Seek { path, ..self })?;
        }
        Err(A::Error::custom(""))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<(), A::Error> {
        if let [(_, Some(key)), path @ ..] = self.path {
            while let Some(is_wanted) =
                access.next_key_seed(SeekKey { name: key.text(), stops: self.is_key && path.is_empty() })?
            {
                if is_wanted {
                    return access.next_value_seed(Seek { path, ..self });
                }
                access.next_value::<IgnoredAny>()?;
            }
        }
        Err(A::Error::custom(""))
    }
}

struct SeekKey<'n> {
    name: &'n str,
    stops: bool,
}

impl<'de> DeserializeSeed<'de> for SeekKey<'_> {
    type Value = bool;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<bool, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for SeekKey<'_> {
    type Value = bool;

    fn expecting(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<bool, E> {
        if key == self.name && self.stops { Err(E::custom("")) } else { Ok(key == self.name) }
    }
}

//! The checks on an object's members.

use super::validator::Validator;
use super::violation::Fault;
use crate::json::{Json, same_bytes};
use crate::tables::{Id, Properties, Schema, Text};

/// The position of the entry that `key` names. It tries `next` first, since members mostly come in
/// the order that they were declared in.
#[inline(always)]
pub(crate) fn position_from<T>(
    entries: &[T],
    next: usize,
    key: Json<'_>,
    name_of: impl Fn(&T) -> &str,
) -> Option<usize> {
    let name = key.as_bytes()?;
    if entries.get(next).is_some_and(|entry| same_bytes(name_of(entry).as_bytes(), name)) {
        return Some(next);
    }
    search(entries, next, name, name_of)
}

#[inline(never)]
fn search<T>(entries: &[T], next: usize, name: &[u8], name_of: impl Fn(&T) -> &str) -> Option<usize> {
    let (before, after) = entries.split_at(next);
    let find = |entries: &[T]| entries.iter().position(|entry| same_bytes(name_of(entry).as_bytes(), name));
    find(after).map(|position| next + position).or_else(|| find(before))
}

impl<'a> Validator<'a> {
    #[inline(always)]
    pub(super) fn properties<const REPORT: bool>(
        &mut self,
        properties: &'a Properties,
        object: Json<'a>,
    ) -> bool {
        let Properties { ref declared, required, ref patterns, others } = *properties;
        let declared = &**declared;
        let mut is_valid = true;
        let mut present = 0;
        let mut next = 0;
        // A misspelt required name is one mistake, so it is not also reported as missing.
        let mut misspelt = Vec::new();
        for (key, value) in object.members() {
            let by_pattern = if patterns.is_empty() {
                None
            } else {
                self.pattern_properties::<REPORT>(patterns, key, value)
            };
            let passes = match (position_from(declared, next, key, |property| &property.name), others) {
                (Some(position), _) => {
                    let property = &declared[position];
                    next = position + 1;
                    self.declared += 1;
                    present += u32::from(property.required);
                    let passes = self.skips_strict_nulls && self.is_strict_null(property, value)
                        || self.descend::<REPORT>(property.schema, value);
                    if REPORT && !passes && !property.required {
                        self.suggest_leaving_out(value);
                    }
                    passes
                }
                (None, None) => true,
                (None, _) if by_pattern.is_some() => true,
                (None, Some(Schema::NEVER)) if REPORT => {
                    let absent = declared
                        .iter()
                        .map(|property| &*property.name)
                        .filter(|name| object.get(name).is_none());
                    let meant = self.suggestions.and_then(|budget| budget.nearest(key.text(), absent));
                    misspelt.extend(meant);
                    self.fail::<REPORT>(object, Fault::Unknown { key, declared, meant })
                }
                (None, Some(schema)) => self.descend::<REPORT>(schema, value),
            };
            if !passes || by_pattern == Some(false) {
                is_valid = false;
                if self.stops::<REPORT>() {
                    return false;
                }
            }
        }
        if REPORT && present < required {
            for property in declared.iter().filter(|property| property.required) {
                if object.get(&property.name).is_none() && !misspelt.contains(&&*property.name) {
                    self.fail::<REPORT>(object, Fault::Missing(&property.name, Some(property.schema)));
                }
            }
        }
        is_valid && present == required
    }

    /// A model writes null or `""` for an optional property that it has nothing to say about.
    #[cold]
    fn suggest_leaving_out(&mut self, value: Json<'a>) {
        if let Some(violation) = self.found.last_mut().filter(|violation| violation.index == value.index())
            && (value.is_null() || value.as_str() == Some(""))
        {
            violation.help = Some("the property is optional, so leave it out if it has no value".to_owned());
        }
    }

    /// Whether `value` passes the schemas of the patterns that `key` matches, if it matches any.
    #[inline(never)]
    fn pattern_properties<const REPORT: bool>(
        &mut self,
        patterns: &[(Id, Id)],
        key: Json<'a>,
        value: Json<'a>,
    ) -> Option<bool> {
        let mut verdict = None;
        for (pattern, schema) in patterns {
            if self.is_match(*pattern, key) {
                verdict = Some(self.revisit::<REPORT>(*schema, value) && verdict != Some(false));
            }
        }
        verdict
    }

    #[inline(never)]
    pub(super) fn required<const REPORT: bool>(&mut self, names: &[Text], object: Json<'a>) -> bool {
        let missing = names.iter().filter(|name| object.get(name).is_none());
        missing.fold(true, |_, name| self.fail::<REPORT>(object, Fault::Missing(name, None)))
    }

    #[inline(never)]
    pub(super) fn property_names<const REPORT: bool>(&mut self, schema: Id, object: Json<'a>) -> bool {
        let mut is_valid = true;
        for (key, _) in object.members() {
            if !self.descend::<false>(schema, key) {
                let cause = if REPORT { self.first_violation(schema, key) } else { None };
                is_valid = self.fail::<REPORT>(object, Fault::Name { key, cause });
                if self.stops::<REPORT>() {
                    break;
                }
            }
        }
        is_valid
    }
}

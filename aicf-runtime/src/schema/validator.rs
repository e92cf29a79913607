//! Walks a value along the tables.
//!
//! Every method comes in two modes. Without `REPORT` it stops at the first fault and builds no
//! text. With it, it goes on and records what a reader needs to correct the value.

use std::collections::HashMap;

use super::format::has_format;
use super::violation::{Fault, Violation};
use crate::json::{Json, same_bytes};
use crate::tables::{Check, Id, Schemas, Text};
use crate::text::Suggestions;

/// How many schemas may be open at once, which bounds the stack.
const MAX_OPEN_SCHEMAS: u32 = 400;

/// Whether `value` passes the row `schema`.
#[inline]
pub fn is_valid(tables: &Schemas, schema: Id, value: Json<'_>) -> bool {
    declared_if_valid(tables, schema, value).is_some()
}

/// If `value` passes the row `schema`, how many times a member matched a declared property.
#[inline]
pub(crate) fn declared_if_valid(tables: &Schemas, schema: Id, value: Json<'_>) -> Option<usize> {
    let mut validator = Validator::new(tables, value);
    (validator.validate::<false>(schema, value) && validator.halted.is_none()).then_some(validator.declared)
}

/// What is wrong with `value`, up to `limit` entries. It is empty only for a valid value.
pub fn violations(
    tables: &Schemas,
    schema: Id,
    value: Json<'_>,
    limit: usize,
    suggestions: &Suggestions,
) -> Vec<Violation> {
    let mut validator = Validator::new(tables, value);
    validator.room = limit;
    validator.suggestions = Some(suggestions);
    validator.descend::<true>(schema, value);
    if let Some((at, cause)) = validator.halted {
        return vec![Fault::Limit(cause).at(at, tables).placed_in(value)];
    }
    validator.found.into_iter().map(|violation| violation.placed_in(value)).collect()
}

pub(super) struct Validator<'a> {
    pub tables: &'a Schemas,
    /// Whether a null that OpenAI's strict mode put in an optional property counts as absent.
    pub skips_strict_nulls: bool,
    /// A limit that was hit. It fails the whole value, even from inside a `not`.
    pub halted: Option<(Json<'a>, &'static str)>,
    pub found: Vec<Violation>,
    /// How many more faults to report.
    pub room: usize,
    /// The budget for "did you mean", when reporting.
    pub suggestions: Option<&'a Suggestions>,
    /// How many unions are being summarized around the current schema.
    pub open_summaries: u32,
    /// How many members have matched a declared property.
    pub declared: usize,
    open_schemas: u32,
    /// How many more revisits may go unremembered.
    free_revisits: usize,
    remembered: Option<HashMap<(Id, usize), bool>>,
}

impl<'a> Validator<'a> {
    #[inline]
    pub fn new(tables: &'a Schemas, root: Json<'a>) -> Self {
        Self {
            tables,
            skips_strict_nulls: false,
            halted: None,
            found: Vec::new(),
            room: 0,
            suggestions: None,
            open_summaries: 0,
            declared: 0,
            open_schemas: 0,
            free_revisits: 64 + 8 * (root.end() - root.index()),
            remembered: None,
        }
    }

    /// Validates a child, for a keyword that alone applies to it.
    #[inline(always)]
    pub fn descend<const REPORT: bool>(&mut self, schema: Id, value: Json<'a>) -> bool {
        if REPORT { self.revisit::<true>(schema, value) } else { self.validate::<false>(schema, value) }
    }

    /// Validates a value that other keywords look at too. Only such visits can multiply, so results
    /// are remembered as soon as there are more of them than ordinary schemas cause.
    #[inline]
    pub fn revisit<const REPORT: bool>(&mut self, schema: Id, value: Json<'a>) -> bool {
        let is_valid = if self.free_revisits > 0 {
            self.free_revisits -= 1;
            self.validate::<false>(schema, value)
        } else {
            self.validate_once(schema, value)
        };
        if REPORT && !is_valid && self.room > 0 && self.halted.is_none() {
            self.validate::<true>(schema, value);
        }
        is_valid
    }

    #[cold]
    fn validate_once(&mut self, schema: Id, value: Json<'a>) -> bool {
        let key = (schema, value.index());
        if let Some(is_valid) = self.remembered.get_or_insert_default().get(&key) {
            return *is_valid;
        }
        let is_valid = self.validate::<false>(schema, value);
        self.remembered.get_or_insert_default().insert(key, is_valid);
        is_valid
    }

    #[inline(always)]
    fn validate<const REPORT: bool>(&mut self, schema: Id, value: Json<'a>) -> bool {
        self.tables.surely_passes(schema, value) || self.run_checks::<REPORT>(schema, value)
    }

    #[inline(never)]
    fn run_checks<const REPORT: bool>(&mut self, schema: Id, value: Json<'a>) -> bool {
        let row = &self.tables.schemas[schema as usize];
        if !row.types.overlaps(value.types()) {
            return self.fail::<REPORT>(value, Fault::Type(row));
        }
        if self.open_schemas == MAX_OPEN_SCHEMAS {
            self.halted = Some((value, "checking it needs more than 400 nested schemas"));
            return false;
        }
        self.open_schemas += 1;
        let is_valid = match &*row.checks {
            // This is nearly every object, and it is spared two calls.
            [Check::Properties(properties)] if !REPORT && value.is_object() => {
                self.properties::<REPORT>(properties, value)
            }
            checks => self.passes_all::<REPORT>(checks, value),
        };
        self.open_schemas -= 1;
        is_valid
    }

    #[inline(always)]
    fn passes_all<const REPORT: bool>(&mut self, checks: &'a [Check], value: Json<'a>) -> bool {
        let mut is_valid = true;
        for check in checks {
            if !self.passes::<REPORT>(check, checks, value) {
                is_valid = false;
                // Which members count as evaluated means little once another check has failed,
                // and one complaint about a scalar is enough.
                let is_container = value.is_array() || value.is_object();
                let has_unevaluated = matches!(
                    checks.last(),
                    Some(Check::UnevaluatedItems(_) | Check::UnevaluatedProperties(_))
                );
                if !REPORT || !is_container || has_unevaluated {
                    break;
                }
            }
        }
        is_valid
    }

    /// Inlined in the loop above, every check's loads would be done up front, whichever is needed.
    #[inline(never)]
    fn passes<const REPORT: bool>(
        &mut self,
        check: &'a Check,
        siblings: &'a [Check],
        value: Json<'a>,
    ) -> bool {
        let holds = match check {
            Check::Strings(allowed) => value.as_bytes().is_some_and(|text| is_among(text, allowed)),
            Check::Values(allowed) => self.tables.is_among(allowed, value),
            Check::Bound(bound, limit) => {
                value.as_number().is_none_or(|number| bound.admits(number.cmp(limit)))
            }
            Check::MultipleOf(divisor) => {
                value.as_number().is_none_or(|number| number.is_multiple_of(*divisor))
            }
            Check::Length { min, max } => has_length(value, *min, *max),
            Check::Pattern(pattern) => value.as_str().is_none() || self.is_match(*pattern, value),
            Check::Format(format) => value.as_str().is_none_or(|text| has_format(text, *format)),
            Check::ItemCount { min, max } => !value.is_array() || within(value.count(), *min, *max),
            Check::PropertyCount { min, max } => !value.is_object() || within(value.count(), *min, *max),
            Check::Contains { schema, min, max } => {
                !value.is_array() || within(self.count_valid(*schema, value), *min, *max)
            }
            Check::Media(_) => true,
            Check::Not(schema) => !self.revisit::<false>(*schema, value),

            // These report for themselves.
            Check::Items { prefix, rest } => return self.items::<REPORT>(prefix, *rest, value),
            Check::UniqueItems => return self.unique_items::<REPORT>(value),
            Check::Properties(properties) => {
                return !value.is_object() || self.properties::<REPORT>(properties, value);
            }
            Check::Required(names) => return !value.is_object() || self.required::<REPORT>(names, value),
            Check::PropertyNames(schema) => return self.property_names::<REPORT>(*schema, value),
            Check::Dependent(name, schema) => {
                return value.get(name).is_none() || self.revisit::<REPORT>(*schema, value);
            }
            Check::Also(schema) => return self.revisit::<REPORT>(*schema, value),
            Check::AnyOf(branches) => return self.any_of::<REPORT>(branches, value),
            Check::OneOf(branches) => return self.one_of::<REPORT>(branches, value),
            Check::Tagged { tag, cases } => return self.tagged::<REPORT>(tag, cases, value),
            Check::If { condition, then, otherwise } => {
                let branch = if self.revisit::<false>(*condition, value) { then } else { otherwise };
                return self.revisit::<REPORT>(*branch, value);
            }
            Check::UnevaluatedItems(schema) => {
                return !value.is_array() || self.unevaluated::<REPORT>(*schema, siblings, value);
            }
            Check::UnevaluatedProperties(schema) => {
                return !value.is_object() || self.unevaluated::<REPORT>(*schema, siblings, value);
            }
        };
        holds || self.fail::<REPORT>(value, Fault::Check(check))
    }

    #[inline]
    pub fn is_match(&mut self, pattern: Id, text: Json<'a>) -> bool {
        // After a halt nothing can pass, and each further match could be as slow.
        let verdict =
            if self.halted.is_some() { Some(false) } else { self.tables.is_match(pattern, text.text()) };
        verdict.unwrap_or_else(|| {
            self.halted = Some((text, "matching its pattern passes the step limit"));
            false
        })
    }

    /// Records `fault` when reporting, and returns false.
    #[inline(always)]
    pub fn fail<const REPORT: bool>(&mut self, at: Json<'a>, fault: Fault<'_>) -> bool {
        if REPORT && self.room > 0 {
            self.room -= 1;
            let suggestion = self.suggestions.and_then(|budget| fault.suggestion(at, budget));
            let mut violation = fault.at(at, self.tables);
            violation.help = suggestion.or(violation.help);
            if !self.found.contains(&violation) {
                self.found.push(violation);
            }
        }
        false
    }

    /// Whether to give up on a container after a fault in it.
    #[inline(always)]
    pub fn stops<const REPORT: bool>(&self) -> bool {
        !REPORT || self.room == 0
    }
}

/// Whether `text` is one of `allowed`, which are sorted if there are many.
#[inline]
pub(crate) fn is_among(text: &[u8], allowed: &[Text]) -> bool {
    if allowed.len() <= Check::SHORT_ENUM {
        allowed.iter().any(|candidate| same_bytes(candidate.as_bytes(), text))
    } else {
        allowed.binary_search_by(|candidate| candidate.as_bytes().cmp(text)).is_ok()
    }
}

#[inline]
fn within(count: usize, min: u32, max: u32) -> bool {
    (min as usize..=max as usize).contains(&count)
}

#[inline]
fn has_length(value: Json<'_>, min: u32, max: u32) -> bool {
    value.as_str().is_none_or(|text| within(text.chars().count(), min, max))
}

//! Validates a JSON value against a schema in the tables.
//!
//! The methods that take `REPORT` have two modes. With `REPORT` false, validation stops at the first fault
//! and builds no text. With `REPORT` true, it goes on and records what a reader needs to correct the value.

use std::collections::{HashMap, HashSet};

use super::fault::Fault;
use super::lookup::tagged_case;
use super::{Violation, is_among, position_from};
use crate::format::{Decimal, has_format};
use crate::json::{Json, Types};
use crate::tables::{Check, Format, Id, Properties, Property, Schema, Schemas, Text};
use crate::text::Suggestions;

/// How deeply schemas may nest while one value is checked, which bounds the stack.
const MAX_OPEN_SCHEMAS: u32 = 400;

/// When a value fits no branch of a union, the message gives the first fault of at most this many branches.
const SUMMARIZED_BRANCHES: usize = 4;

/// Whether `value` passes the row `schema`.
#[inline]
pub fn is_valid(tables: &Schemas, schema: Id, value: Json<'_>) -> bool {
    declared_if_valid(tables, schema, value, false).is_some()
}

/// If `value` passes the row `schema`, how many times a member matched a declared property.
#[inline]
pub fn declared_if_valid(
    tables: &Schemas,
    schema: Id,
    value: Json<'_>,
    is_hosts_value: bool,
) -> Option<usize> {
    let mut validator = Validator { is_hosts_value, ..Validator::new(tables, value) };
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

pub struct Validator<'a> {
    pub tables: &'a Schemas,
    /// Whether null in an optional property that does not admit it counts as absent.
    pub skips_filler_nulls: bool,
    /// The value at which a limit on nesting or on regex steps was hit, and the reason. Hitting a limit fails
    /// the whole value, even from inside a `not`.
    pub halted: Option<(Json<'a>, &'static str)>,
    pub found: Vec<Violation>,
    /// How many more faults to report.
    pub room: usize,
    /// The budget for "did you mean", when reporting.
    pub suggestions: Option<&'a Suggestions>,
    /// How many calls of `first_violation` are in progress. Inside one, a failed union does not list the
    /// faults of its branches.
    pub open_summaries: u32,
    /// How many members have matched a declared property.
    pub declared: usize,
    /// Whether the value is a fact or an output. A malformed decimal or hostname there is no error, only doubtful.
    is_hosts_value: bool,
    open_schemas: u32,
    /// How many more calls of `revisit` may run before their results are cached in `remembered`.
    free_revisits: usize,
    remembered: Option<HashMap<(Id, usize), bool>>,
}

impl<'a> Validator<'a> {
    #[inline]
    pub fn new(tables: &'a Schemas, root: Json<'a>) -> Self {
        Self {
            tables,
            skips_filler_nulls: false,
            halted: None,
            found: Vec::new(),
            room: 0,
            suggestions: None,
            open_summaries: 0,
            declared: 0,
            is_hosts_value: false,
            open_schemas: 0,
            free_revisits: 64 + 8 * (root.end() - root.index()),
            remembered: None,
        }
    }

    /// Validates an item or a member that only one keyword applies to, so the result is not worth caching.
    #[inline(always)]
    pub fn descend<const REPORT: bool>(&mut self, schema: Id, value: Json<'a>) -> bool {
        if REPORT { self.revisit::<true>(schema, value) } else { self.validate::<false>(schema, value) }
    }

    /// Validates a value that other keywords may validate too, as each branch of an `anyOf` does. With nested
    /// unions the number of such visits can grow exponentially, so results are cached once there have been
    /// more visits than an ordinary schema causes.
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
            // Nearly every object schema has this one check, so skip the calls to `passes_all` and `passes`.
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

    /// If this were inlined into the loop of `passes_all`, the compiler would load the data for every kind of
    /// check up front, whichever one is needed.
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
            Check::DecimalBound(bound, limit) => {
                Decimal::parse(value.text()).is_none_or(|decimal| bound.admits(decimal.compare_with(*limit)))
            }
            Check::DecimalMultipleOf(divisor) => {
                Decimal::parse(value.text()).is_none() || divisor.divides(value.text())
            }
            Check::Format(Format::Decimal | Format::Hostname) if self.is_hosts_value => true,
            Check::Length { min, max } => has_length(value, *min, *max),
            Check::Pattern(pattern) => value.as_str().is_none() || self.is_match(*pattern, value),
            Check::Format(format) => value.as_str().is_none_or(|text| has_format(text, *format)),
            Check::ItemCount { min, max } => !value.is_array() || within(value.count(), *min, *max),
            Check::PropertyCount { min, max } => !value.is_object() || within(value.count(), *min, *max),
            Check::Contains { schema, min, max } => {
                !value.is_array() || within(self.count_valid(*schema, value), *min, *max)
            }
            Check::Media(_) | Check::Permission(_) | Check::Uncut | Check::Path => true,
            Check::Not(schema) => !self.revisit::<false>(*schema, value),

            // The checks below record their own faults, so they return early.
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
        // Once a limit has been hit the whole value fails, so skip further matches, which could be as slow.
        let verdict =
            if self.halted.is_some() { Some(false) } else { self.tables.is_match(pattern, text.text()) };
        verdict.unwrap_or_else(|| {
            self.halted = Some((text, "matching its pattern passes the step limit"));
            false
        })
    }

    #[inline(always)]
    fn properties<const REPORT: bool>(&mut self, properties: &'a Properties, object: Json<'a>) -> bool {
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
                    let passes = self.skips_filler_nulls && self.is_filler_null(property, value)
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
    fn required<const REPORT: bool>(&mut self, names: &[Text], object: Json<'a>) -> bool {
        let missing = names.iter().filter(|name| object.get(name).is_none());
        missing.fold(true, |_, name| self.fail::<REPORT>(object, Fault::Missing(name, None)))
    }

    #[inline(never)]
    fn property_names<const REPORT: bool>(&mut self, schema: Id, object: Json<'a>) -> bool {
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

    #[inline(never)]
    fn items<const REPORT: bool>(&mut self, prefix: &[Id], rest: Option<Id>, array: Json<'a>) -> bool {
        let mut is_valid = true;
        for (position, item) in array.items().enumerate() {
            let Some(schema) = prefix.get(position).copied().or(rest) else { break };
            if !self.descend::<REPORT>(schema, item) {
                is_valid = false;
                if self.stops::<REPORT>() {
                    break;
                }
            }
        }
        is_valid
    }

    #[inline(never)]
    fn count_valid(&mut self, schema: Id, array: Json<'a>) -> usize {
        array.items().filter(|item| self.revisit::<false>(schema, *item)).count()
    }

    #[inline(never)]
    fn unique_items<const REPORT: bool>(&mut self, array: Json<'a>) -> bool {
        let repeated = if array.count() <= 16 {
            let is_repeated = |(position, item): &(usize, Json<'a>)| {
                array.items().take(*position).any(|earlier| earlier == *item)
            };
            array.items().enumerate().find(is_repeated).map(|(_, item)| item)
        } else {
            let mut seen = HashSet::with_capacity(array.count());
            array.items().find(|item| !seen.insert(*item))
        };
        repeated.is_none_or(|item| self.fail::<REPORT>(item, Fault::Repeated))
    }

    #[inline(never)]
    fn any_of<const REPORT: bool>(&mut self, branches: &[Id], value: Json<'a>) -> bool {
        branches.iter().any(|branch| self.revisit::<false>(*branch, value))
            || REPORT && self.explain_union(branches, value)
    }

    #[inline(never)]
    fn one_of<const REPORT: bool>(&mut self, branches: &[Id], value: Json<'a>) -> bool {
        let mut matching =
            branches.iter().enumerate().filter(|(_, branch)| self.revisit::<false>(**branch, value));
        match (matching.next(), matching.next()) {
            (Some(_), None) => true,
            (Some((_, first)), Some((_, second))) => {
                self.fail::<REPORT>(value, Fault::Ambiguous(*first, *second))
            }
            (None, _) => REPORT && self.explain_union(branches, value),
        }
    }

    #[inline(never)]
    fn tagged<const REPORT: bool>(&mut self, tag: &str, cases: &[(Text, Id)], object: Json<'a>) -> bool {
        match tagged_case(tag, cases, object) {
            Some(schema) => self.revisit::<REPORT>(schema, object),
            None => self.fail::<REPORT>(object.get(tag).unwrap_or(object), Fault::Tag { tag, cases, object }),
        }
    }

    /// Reports that no branch fits, in terms of the branches of the value's own type.
    #[cold]
    fn explain_union(&mut self, branches: &[Id], value: Json<'a>) -> bool {
        let types = |branch: &Id| self.tables.schemas[*branch as usize].types;
        let plausible: Vec<Id> =
            branches.iter().filter(|branch| types(branch).overlaps(value.types())).copied().collect();
        match plausible[..] {
            [] => {
                let expected = branches.iter().fold(Types::NONE, |all, branch| all | types(branch));
                self.fail::<true>(value, Fault::Types(expected))
            }
            [only] => self.revisit::<true>(only, value),
            _ => {
                // Only the outermost union lists the faults of its branches. Nested lists would multiply, and
                // nobody could read them.
                let shown = if self.open_summaries == 0 { SUMMARIZED_BRANCHES } else { 0 };
                let causes = plausible
                    .iter()
                    .take(shown)
                    .filter_map(|branch| self.first_violation(*branch, value))
                    .collect();
                self.fail::<true>(value, Fault::NoBranch { causes, branches: plausible.len() })
            }
        }
    }

    /// The first fault of `value` under `schema`, with a pointer relative to `value`. It is not added to
    /// `found`.
    fn first_violation(&mut self, schema: Id, value: Json<'a>) -> Option<Violation> {
        let found = std::mem::take(&mut self.found);
        let room = std::mem::replace(&mut self.room, 1);
        self.open_summaries += 1;
        self.revisit::<true>(schema, value);
        self.open_summaries -= 1;
        self.room = room;
        Some(std::mem::replace(&mut self.found, found).pop()?.placed_in(value))
    }

    /// Applies `schema` to the children of `container` that `siblings` do not evaluate.
    #[inline(never)]
    fn unevaluated<const REPORT: bool>(
        &mut self,
        schema: Id,
        siblings: &'a [Check],
        container: Json<'a>,
    ) -> bool {
        let evaluated = self.evaluated(siblings, container);
        let items = container.items().map(|item| (None, item));
        let children = items.chain(container.members().map(|(key, value)| (Some(key), value)));
        let mut is_valid = true;
        for ((key, child), _) in children.zip(evaluated).filter(|(_, evaluated)| !evaluated) {
            is_valid &= match key {
                Some(key) if schema == Schema::NEVER => {
                    self.fail::<REPORT>(container, Fault::Unevaluated(key))
                }
                _ => self.revisit::<REPORT>(schema, child),
            };
            if !is_valid && self.stops::<REPORT>() {
                break;
            }
        }
        is_valid
    }

    /// For each item or member of `container`, whether it counts as evaluated for `unevaluatedItems` or
    /// `unevaluatedProperties`: by one of the checks `own`, or by a schema that they apply to the same
    /// container, such as a member of `allOf`.
    fn evaluated(&mut self, own: &'a [Check], container: Json<'a>) -> Vec<bool> {
        let mut evaluated = vec![false; container.count()];
        let mut pending: Vec<Id> = Vec::new();
        let mut visited = HashSet::new();
        for check in own
            .iter()
            .filter(|check| !matches!(check, Check::UnevaluatedItems(_) | Check::UnevaluatedProperties(_)))
        {
            self.mark(check, container, &mut evaluated, &mut pending);
        }
        while let Some(schema) = pending.pop() {
            if visited.insert(schema) && self.revisit::<false>(schema, container) {
                for check in self.tables.schemas[schema as usize].checks.iter() {
                    self.mark(check, container, &mut evaluated, &mut pending);
                }
            }
        }
        evaluated
    }

    /// Marks the children that `check` evaluates. Schemas that `check` applies to the same container go into
    /// `pending`, and mark children later if the container passes them.
    fn mark(&mut self, check: &'a Check, container: Json<'a>, evaluated: &mut [bool], pending: &mut Vec<Id>) {
        match check {
            Check::Items { rest: Some(_), .. } | Check::UnevaluatedItems(_) if container.is_array() => {
                evaluated.fill(true)
            }
            Check::Properties(Properties { others: Some(_), .. }) | Check::UnevaluatedProperties(_)
                if container.is_object() =>
            {
                evaluated.fill(true)
            }
            Check::Items { prefix, .. } if container.is_array() => {
                evaluated.iter_mut().take(prefix.len()).for_each(|mark| *mark = true)
            }
            Check::Contains { schema, .. } => {
                for (mark, item) in evaluated.iter_mut().zip(container.items()) {
                    *mark |= self.revisit::<false>(*schema, item);
                }
            }
            Check::Properties(Properties { declared, patterns, .. }) => {
                for (mark, (key, _)) in evaluated.iter_mut().zip(container.members()) {
                    *mark |= declared.iter().any(|property| property.name == key.text())
                        || patterns.iter().any(|(pattern, _)| self.is_match(*pattern, key));
                }
            }
            Check::Also(schema) => pending.push(*schema),
            Check::Dependent(name, schema) if container.get(name).is_some() => pending.push(*schema),
            Check::AnyOf(branches) | Check::OneOf(branches) => pending.extend(branches.iter()),
            Check::Tagged { tag, cases } => pending.extend(tagged_case(tag, cases, container)),
            Check::If { condition, then, .. } if self.revisit::<false>(*condition, container) => {
                pending.extend([condition, then])
            }
            Check::If { otherwise, .. } => pending.push(*otherwise),
            _ => {}
        }
    }

    pub fn is_filler_null(&mut self, property: &Property, value: Json<'a>) -> bool {
        value.is_null() && !property.required && !self.revisit::<false>(property.schema, value)
    }

    /// Records `fault` when reporting, and returns false.
    #[inline(always)]
    pub(super) fn fail<const REPORT: bool>(&mut self, at: Json<'a>, fault: Fault<'_>) -> bool {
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

#[inline]
fn within(count: usize, min: u32, max: u32) -> bool {
    (min as usize..=max as usize).contains(&count)
}

#[inline]
fn has_length(value: Json<'_>, min: u32, max: u32) -> bool {
    value.as_str().is_none_or(|text| within(text.chars().count(), min, max))
}

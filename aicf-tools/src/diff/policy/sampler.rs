//! Generates values that are likely to pass a schema. They may not, so the caller must still validate them.

use aicf_codegen::__private::schema::{Count, Keyword, Merged, Model, NodeId, Places};
use aicf_core::json::{Number, Types};
use aicf_core::tables::{Format, Meaning};
use regex_syntax::hir::{Class, Hir, HirKind};
use serde_json::{Map, Value};

use super::formula::{Case, neighbours};

/// Deeper than this many levels, optional properties and items are left out.
const MAX_DEPTH: usize = 6;
const MAX_REQUIRED_DEPTH: usize = 24;
const MAX_LENGTH: usize = 1000;
/// One sample stops growing at this many values.
const MAX_VALUES: usize = 5000;

pub struct Sampler<'m> {
    schemas: &'m Model,
    numbers: Vec<Number>,
    texts: Vec<String>,
    random: fastrand::Rng,
    values_left: usize,
    /// Whether to leave out all that may be left out.
    pub is_minimal: bool,
}

fn number_value(number: Number) -> Value {
    match number {
        Number::Signed(value) => value.into(),
        Number::Unsigned(value) => value.into(),
        Number::Float(value) => value.into(),
    }
}

pub fn value_of(case: &Case) -> Option<Value> {
    match case {
        Case::Bool(value) => Some((*value).into()),
        Case::Number(number) => Some(number_value(*number)),
        Case::Text(text) => Some(text.as_str().into()),
        Case::Constant(json) => serde_json::from_str(json).ok(),
        Case::Container | Case::Absent | Case::Error => None,
    }
}

impl<'m> Sampler<'m> {
    /// Samples draw on `numbers` and `texts`, where the schema allows.
    pub fn new(schemas: &'m Model, numbers: Vec<Number>, texts: Vec<String>) -> Self {
        Self {
            schemas,
            numbers,
            texts,
            random: fastrand::Rng::with_seed(0),
            values_left: 0,
            is_minimal: true,
        }
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> Option<T> {
        if self.is_minimal { options.first() } else { self.random.choice(options) }.cloned()
    }

    pub fn sample(&mut self, places: &Places, depth: usize) -> Value {
        self.values_left = if depth == 0 { MAX_VALUES } else { self.values_left.saturating_sub(1) };
        if depth >= MAX_REQUIRED_DEPTH || self.values_left == 0 {
            return Value::Null;
        }
        let mut forms = self.schemas.forms(places);
        forms.retain(|form| form.types != Types::NULL);
        let Some(form) = self.pick(&forms) else {
            return Value::Null;
        };
        if let Some(value) = form.values().and_then(|values| self.pick(&values)) {
            return value.to_value();
        }
        match form.types {
            Types::OBJECT => self.object(&form, depth),
            Types::ARRAY => self.array(&form, depth),
            Types::STRING if form.meaning() == Some(Meaning::Decimal) => {
                self.number(&form).to_string().into()
            }
            Types::STRING => self.text(&form).into(),
            Types::BOOLEAN => self.pick(&[false, true]).into(),
            _ => self.number(&form),
        }
    }

    /// Sets the property at `path` in `target`, a sample of `schema`, to the value of `case`, or removes it
    /// for `Case::Absent`. `is_any_other_text` says that `case` only stands for "a string that no rule
    /// names". The sampled string then stays, since it fits the schema's pattern.
    pub fn put(
        &mut self,
        mut target: &mut Value,
        schema: NodeId,
        path: &[String],
        case: &Case,
        is_any_other_text: bool,
    ) {
        let mut places = vec![vec![schema]];
        for (depth, name) in path.iter().enumerate() {
            let Value::Object(members) = target else { return };
            places = self.schemas.property(&places, name, depth == 0).places;
            if *case == Case::Absent && (depth + 1 == path.len() || !members.contains_key(name)) {
                members.remove(name);
                return;
            }
            target = members.entry(name).or_insert_with(|| self.sample(&places, depth + 1));
        }
        if let Some(value) = value_of(case)
            && !is_any_other_text
        {
            *target = value;
        }
    }

    fn object(&mut self, form: &Merged<'m>, depth: usize) -> Value {
        let required = form.required();
        let mut members = Map::new();
        for (name, schemas) in form.properties() {
            if required.contains(name) || !self.is_minimal && depth < MAX_DEPTH && self.random.bool() {
                members.insert(name.to_owned(), self.sample(&vec![schemas], depth + 1));
            }
        }
        members.into()
    }

    /// A length within the bounds: a short one, or one that the rules name.
    fn length(&mut self, form: &Merged<'m>, [min, max]: [Count; 2], depth: usize) -> usize {
        let named = self
            .numbers
            .iter()
            .filter_map(|number| usize::try_from(number.as_integer()?).ok())
            .filter(|length| *length <= MAX_LENGTH);
        let lengths: Vec<_> = if depth > MAX_DEPTH {
            vec![0]
        } else if self.random.u8(..4) == 0 {
            named.collect()
        } else {
            vec![0, 1, 1, 2, 3]
        };
        let min = form.count(min).map_or(0, |min| min as usize).min(MAX_LENGTH);
        self.pick(&lengths).unwrap_or(0).min(form.count(max).map_or(MAX_LENGTH, |max| max as usize)).max(min)
    }

    fn array(&mut self, form: &Merged<'m>, depth: usize) -> Value {
        let places = form.item_places();
        let length = self.length(form, [Count::MinItems, Count::MaxItems], depth);
        (0..length)
            .map(|position| {
                self.sample(&places.get(position).or(places.last()).cloned().into_iter().collect(), depth + 1)
            })
            .collect()
    }

    fn number(&mut self, form: &Merged<'m>) -> Value {
        let mut candidates = self.numbers.clone();
        candidates.sort_by(|left, right| left.as_f64().abs().total_cmp(&right.as_f64().abs()));
        for keyword in form.each_keyword() {
            if let Keyword::Bound(_, limit) | Keyword::MultipleOf(limit) = keyword.on_numbers() {
                candidates.push(*limit);
                candidates.extend(neighbours(*limit));
            }
        }
        for keyword in form.each_keyword() {
            if let Keyword::MultipleOf(step) = keyword {
                candidates = candidates.iter().flat_map(|number| multiples_around(*number, *step)).collect();
            }
        }
        let fits = |number: &Number| {
            let keeps = |keyword: &Keyword| match keyword {
                Keyword::Bound(bound, limit) => bound.admits(number.cmp(limit)),
                Keyword::MultipleOf(step) => number.is_multiple_of(*step),
                _ => true,
            };
            (form.types != Types::INTEGER || number.as_integer().is_some()) && form.each_keyword().all(keeps)
        };
        candidates.retain(fits);
        self.pick(&candidates).map_or(Value::from(0.5), number_value)
    }

    fn text(&mut self, form: &Merged<'m>) -> String {
        let length = self.length(form, [Count::MinLength, Count::MaxLength], 0);
        let mut fitting = Vec::new();
        for keyword in form.each_keyword() {
            match keyword {
                Keyword::Examples(examples) => {
                    fitting.extend(examples.iter().map(|example| example.json().text().to_owned()))
                }
                Keyword::Format(format) => {
                    fitting.extend(format.parse().map(|format: Format| format.example().to_owned()))
                }
                Keyword::Pattern(pattern) => fitting
                    .extend(regex_syntax::parse(&pattern.source).map(|pattern| matching(&pattern, length))),
                _ => {}
            }
        }
        if form.meaning().is_some() && !self.is_minimal && self.random.bool() {
            // A rule names a domain, and the argument may be an address or a page in it.
            let values = |text: &String| [text.clone(), format!("x@{text}"), format!("https://{text}/")];
            fitting = self.texts.iter().flat_map(values).collect();
        }
        if fitting.is_empty() || !self.is_minimal && self.random.u8(..4) == 0 {
            fitting.push("x".repeat(length.max(1)));
            fitting.extend(
                self.texts.iter().flat_map(|text| [text.clone(), format!("{text}x"), format!("x{text}")]),
            );
        }
        self.pick(&fitting).unwrap_or_default()
    }
}

/// The nearest multiple of `step`, and one to each side of it.
fn multiples_around(number: Number, step: Number) -> impl Iterator<Item = Number> {
    let (step, nearest) = (step.as_f64(), (number.as_f64() / step.as_f64()).round());
    // Dividing gives 0.3 where multiplying by 0.1 would give 0.30000000000000004.
    let multiple = move |count: f64| if step < 1.0 { count / step.recip() } else { count * step };
    [nearest, nearest + 1.0, nearest - 1.0]
        .map(multiple)
        .into_iter()
        .filter(|value| value.is_finite())
        .map(Number::from_f64)
}

/// A text that `pattern` matches, with each repetition as near to `length` as it may be.
fn matching(pattern: &Hir, length: usize) -> String {
    match pattern.kind() {
        HirKind::Empty | HirKind::Look(_) | HirKind::Class(Class::Bytes(_)) => String::new(),
        HirKind::Literal(literal) => String::from_utf8_lossy(&literal.0).into_owned(),
        HirKind::Class(Class::Unicode(class)) => {
            let has = |character: &char| {
                class.ranges().iter().any(|range| (range.start()..=range.end()).contains(character))
            };
            ['a', 'A', '1']
                .into_iter()
                .find(has)
                .or(class.ranges().first().map(|range| range.start()))
                .into_iter()
                .collect()
        }
        HirKind::Repetition(repeated) => {
            let count =
                length.min(repeated.max.map_or(MAX_LENGTH, |max| max as usize)).max(repeated.min as usize);
            matching(&repeated.sub, 0)
                .chars()
                .cycle()
                .take(MAX_LENGTH.min(count * matching(&repeated.sub, 0).chars().count()))
                .collect()
        }
        HirKind::Capture(group) => matching(&group.sub, length),
        HirKind::Concat(parts) => parts.iter().map(|part| matching(part, length)).collect(),
        HirKind::Alternation(options) => {
            options.first().map(|first| matching(first, length)).unwrap_or_default()
        }
    }
}

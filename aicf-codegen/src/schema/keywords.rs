//! Reading one keyword: what the 2020-12 meta-schema asks of it, and its older spellings.

use std::collections::HashSet;
use std::sync::Arc;

use aicf_core::json::{Number, Types, shown};
use aicf_core::tables::{Bound, Format};
use aicf_core::text::{backticked, suggestion};

use super::resource::resource_root;
use super::{Applicator, Combinator, Count, EcmaPattern, Keyword, NodeId, Reader};
use crate::code::Code;
use crate::source::Spot;
use crate::spelling::is_respelling;

/// Keywords whose misspellings are reported, since a typo such as `maximun` would silently drop a constraint.
/// `not`, `if`, `then` and `else` are left out: ordinary words such as `id` and `note` are one edit away from
/// them.
const CONSTRAINTS: &[&str] = &[
    "type",
    "enum",
    "const",
    "multipleOf",
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "exclusiveMaximum",
    "pattern",
    "format",
    "uniqueItems",
    "required",
    "dependentRequired",
    "items",
    "prefixItems",
    "contains",
    "unevaluatedItems",
    "properties",
    "patternProperties",
    "additionalProperties",
    "propertyNames",
    "unevaluatedProperties",
    "dependentSchemas",
    "dependencies",
];

impl Reader<'_> {
    /// Adds what the member `name` of `schema` means to `keywords`.
    pub(super) fn keyword(&mut self, schema: &Spot, name: &str, value: &Spot, keywords: &mut Vec<Keyword>) {
        let json = value.json();
        let sibling = |name| schema.json().get(name);
        let keyword = match name {
            "type" => self.types(value).map(Keyword::Type),
            "description" => self.text(name, value).map(Keyword::Description),
            "title" => self.text(name, value).map(Keyword::Title),
            "properties" => self.named_schemas(name, value).map(Keyword::Properties),
            "required" => self.names(name, value).map(Keyword::Required),
            "default" => Some(Keyword::Default(value.clone())),
            "enum" => self.list(name, value).map(Keyword::Enum),
            "const" => Some(Keyword::Const(value.clone())),
            "examples" => self.list(name, value).map(Keyword::Examples),
            "format" => self.text(name, value).and_then(|format| self.format(format, value)),
            "pattern" => self.text(name, value).and_then(|_| self.pattern(value)).map(Keyword::Pattern),
            "$ref" => self.text(name, value).and_then(|_| self.reference(value)).map(Keyword::Ref),

            "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" => {
                self.bound(schema, name, value)
            }
            "multipleOf" => self
                .expect(
                    name,
                    value,
                    "a number above zero",
                    json.as_number().filter(|number| *number > Number::Signed(0)),
                )
                .map(Keyword::MultipleOf),
            "uniqueItems" => {
                self.flag(name, value).filter(|is_unique| *is_unique).map(|_| Keyword::UniqueItems)
            }

            "prefixItems" => self.schemas(name, value).map(Keyword::PrefixItems),
            "items" if json.is_array() && sibling("prefixItems").is_none() => {
                (json.count() > 0).then(|| self.schemas(name, value)).flatten().map(Keyword::PrefixItems)
            }
            "additionalItems" => sibling("items")
                .filter(|items| items.is_array())
                .map(|_| Keyword::Apply(Applicator::Items, self.node_at(value))),
            "patternProperties" => self.pattern_properties(value),
            "dependentSchemas" => self.named_schemas(name, value).map(Keyword::DependentSchemas),
            "dependentRequired" | "dependencies" => return self.dependencies(name, value, keywords),

            _ => self.structural_keyword(schema, name, value),
        };
        keywords.extend(keyword);
    }

    /// The keywords that organize or annotate a schema, and assert nothing.
    fn structural_keyword(&mut self, schema: &Spot, name: &str, value: &Spot) -> Option<Keyword> {
        match name {
            "$defs" | "definitions" => self.named_schemas(name, value).and(None),
            "$schema" | "$comment" | "$anchor" | "$dynamicAnchor" => self.text(name, value).and(None),
            "$id" if resource_root(schema).index == schema.index => self.text(name, value).and(None),
            "$id" => self.reject(
                &value.key(),
                "a nested `$id` is not supported".to_owned(),
                "remove it, and refer to this schema by a JSON pointer or an `$anchor`",
            ),
            "$dynamicRef" | "$recursiveRef" => {
                self.reject(&value.key(), format!("`{name}` is not supported"), "use `$ref`")
            }
            "nullable" => None,
            "deprecated" | "readOnly" | "writeOnly" => {
                self.flag(name, value).map(|_| Keyword::Annotation(name.to_owned(), value.clone()))
            }
            "contentEncoding" | "contentMediaType" => {
                self.text(name, value).map(|_| Keyword::Annotation(name.to_owned(), value.clone()))
            }
            _ => self.other_keyword(name, value),
        }
    }

    fn other_keyword(&mut self, name: &str, value: &Spot) -> Option<Keyword> {
        if let Ok(applicator) = name.parse() {
            return Some(Keyword::Apply(applicator, self.node_at(value)));
        }
        if let Ok(combinator) = name.parse() {
            let mut branches = self.schemas(name, value)?;
            // zod writes an optional value as `anyOf: [{not: {}}, ...]`. That branch admits nothing, and several providers
            // refuse it.
            let is_empty_not = |id: &NodeId| {
                let branch = self.model[*id].spot.json();
                branch.count() == 1
                    && branch.get("not").is_some_and(|inner| inner.is_object() && inner.count() == 0)
            };
            if combinator != Combinator::AllOf && !branches.iter().all(is_empty_not) {
                branches.retain(|id| !is_empty_not(id));
            }
            return Some(Keyword::Combine(combinator, branches));
        }
        if let Ok(count) = name.parse() {
            let json = value.json();
            let limit = json
                .as_number()
                .filter(|number| json.types() == Types::INTEGER && *number >= Number::Signed(0));
            // The cast saturates at `u32::MAX`. That changes nothing, since no value within the size limits
            // has so many characters, items or properties.
            return self
                .expect(name, value, "a whole number that is not negative", limit)
                .map(|limit| Keyword::Count(count, limit.as_f64() as u32));
        }
        let is_slip = |known: &&&str| {
            is_respelling(name, known)
                || known.len().abs_diff(name.len()) <= 1 && strsim::osa_distance(known, name) == 1
        };
        let looks_like_reference =
            ["#/", ".yaml", ".yml", ".json"].iter().any(|mark| value.json().text().contains(mark));
        match CONSTRAINTS
            .iter()
            .chain(looks_like_reference.then_some(&"$ref"))
            .chain(Count::NAMES)
            .chain(Combinator::NAMES)
            .find(is_slip)
        {
            Some(meant) => self.reject_respelling(
                &value.key(),
                format!("unknown keyword {}, which would check nothing", backticked(name)),
                format!("did you mean `{meant}`? If it is a note of your own, start it with `x-`"),
                is_respelling(name, meant).then_some(*meant),
            ),
            None => Some(Keyword::Annotation(name.to_owned(), value.clone())),
        }
    }

    fn format(&mut self, format: String, value: &Spot) -> Option<Keyword> {
        // `check/lints/keywords.rs` reports respellings of these two, so that `allow` can lift them.
        let enforced = Format::NAMES.iter().filter(|name| !["decimal", "hostname"].contains(name));
        match enforced.into_iter().find(|known| **known != format && is_respelling(&format, known)) {
            Some(meant) => self.reject_respelling(
                value,
                format!("unknown format {}, which would check nothing", backticked(&format)),
                format!("did you mean `{meant}`?"),
                Some(meant),
            ),
            None => Some(Keyword::Format(format)),
        }
    }

    /// Reports a keyword or a format that would check nothing. In an OpenAPI document that is only a warning.
    fn reject_respelling(
        &mut self,
        at: &Spot,
        message: String,
        help: String,
        meant: Option<&'static str>,
    ) -> Option<Keyword> {
        let is_lenient = at.file.is_openapi();
        let code = if is_lenient { Code::UncheckedKeyword } else { self.code };
        self.problems.add(code, at, message).help(help).meant(meant).lenient_in_openapi();
        self.model.nodes[self.current].is_broken |= !is_lenient;
        None
    }

    fn expect<T>(&mut self, name: &str, value: &Spot, expected: &str, found: Option<T>) -> Option<T> {
        found.or_else(|| {
            self.reject(
                value,
                format!("{} cannot be {}", backticked(name), shown(value.json())),
                format!("write {expected}"),
            )
        })
    }

    fn text(&mut self, name: &str, value: &Spot) -> Option<String> {
        self.expect(name, value, "a string", value.json().as_str().map(str::to_owned))
    }

    fn flag(&mut self, name: &str, value: &Spot) -> Option<bool> {
        self.expect(name, value, "`true` or `false`", value.json().as_bool())
    }

    /// In older drafts, `exclusiveMinimum: true` only changes the `minimum` beside it.
    fn bound(&mut self, schema: &Spot, name: &str, value: &Spot) -> Option<Keyword> {
        let is_true = |key| schema.json().get(key).and_then(|flag| flag.as_bool()) == Some(true);
        let bound = match name {
            "minimum" if is_true("exclusiveMinimum") => Bound::Above,
            "minimum" => Bound::AtLeast,
            "maximum" if is_true("exclusiveMaximum") => Bound::Below,
            "maximum" => Bound::AtMost,
            _ if value.json().as_bool().is_some() => return None,
            "exclusiveMinimum" => Bound::Above,
            _ => Bound::Below,
        };
        self.expect(name, value, "a number", value.json().as_number())
            .map(|limit| Keyword::Bound(bound, limit))
    }

    fn list(&mut self, name: &str, value: &Spot) -> Option<Vec<Spot>> {
        self.expect(name, value, "a list", value.json().is_array().then(|| value.items().collect()))
    }

    fn names(&mut self, name: &str, value: &Spot) -> Option<Vec<String>> {
        self.expect(
            name,
            value,
            "a list of names, such as `[id]`, in the schema of the object that has them",
            value.json().is_array().then_some(()),
        )?;
        let mut seen = HashSet::new();
        let mut read = |item: Spot| match item.json().as_str() {
            Some(text) if seen.insert(text.to_owned()) => Some(text.to_owned()),
            Some(text) => {
                self.reject(&item, format!("{} is in `{name}` twice", backticked(text)), "remove one")
            }
            None => self.reject(
                &item,
                format!("{} in `{name}` is not a string", shown(item.json())),
                "write it in quotes",
            ),
        };
        value.items().map(&mut read).collect()
    }

    fn types(&mut self, value: &Spot) -> Option<Types> {
        let names: Vec<_> = if value.json().count() > 0 && value.json().is_array() {
            value.items().collect()
        } else {
            vec![value.clone()]
        };
        let mut all = Types::NONE;
        let mut seen = Vec::new();
        for name in names {
            let text = name.json().text().to_owned();
            let Some((_, types)) = Types::NAMED.iter().find(|(known, _)| *known == text) else {
                let help = suggestion(&text, Types::NAMED.map(|(known, _)| known), "the types are");
                let help =
                    if name.json().is_null() { "write it in quotes: `\"null\"`".to_owned() } else { help };
                return self.reject(&name, format!("{} is not a type", shown(name.json())), help);
            };
            if seen.contains(&text) {
                return self.reject(&name, format!("`{text}` is in `type` twice"), "remove one");
            }
            all = all | *types;
            seen.push(text);
        }
        Some(all)
    }

    fn schemas(&mut self, name: &str, value: &Spot) -> Option<Vec<NodeId>> {
        self.expect(
            name,
            value,
            "a list of one or more schemas",
            (value.json().items().len() > 0).then_some(()),
        )?;
        Some(value.items().map(|schema| self.node_at(&schema)).collect())
    }

    fn named_schemas(&mut self, name: &str, value: &Spot) -> Option<Vec<(String, NodeId)>> {
        self.expect(
            name,
            value,
            "an object with a schema under each name",
            value.json().is_object().then_some(()),
        )?;
        Some(value.members().map(|(name, schema)| (name.to_owned(), self.node_at(&schema))).collect())
    }

    fn pattern(&mut self, source: &Spot) -> Option<Arc<EcmaPattern>> {
        let text = source.json().text();
        match self
            .patterns
            .entry(text.to_owned())
            .or_insert_with(|| EcmaPattern::new(text).map(Arc::new))
            .clone()
        {
            Ok(pattern) => Some(pattern),
            Err(cause) => self.reject(
                source,
                format!("the pattern {} does not compile: {cause}", backticked(text)),
                "write it as JavaScript would take it, with no flags",
            ),
        }
    }

    fn pattern_properties(&mut self, value: &Spot) -> Option<Keyword> {
        let schemas = self.named_schemas("patternProperties", value)?;
        let entries = value
            .members()
            .zip(schemas)
            .filter_map(|((_, schema), (_, id))| Some((self.pattern(&schema.key())?, id)));
        Some(Keyword::PatternProperties(entries.collect()))
    }

    /// Draft-07's `dependencies` holds both what `dependentRequired` and `dependentSchemas` do.
    fn dependencies(&mut self, name: &str, value: &Spot, keywords: &mut Vec<Keyword>) {
        self.expect(
            name,
            value,
            "an object with a list of names under each name",
            value.json().is_object().then_some(()),
        );
        let mut required = Vec::new();
        let mut schemas = Vec::new();
        for (trigger, dependency) in value.members() {
            if name == "dependencies" && !dependency.json().is_array() {
                schemas.push((trigger.to_owned(), self.node_at(&dependency)));
            } else {
                required.extend(self.names(name, &dependency).map(|names| (trigger.to_owned(), names)));
            }
        }
        let found = [
            (!required.is_empty()).then_some(Keyword::DependentRequired(required)),
            (!schemas.is_empty()).then_some(Keyword::DependentSchemas(schemas)),
        ];
        keywords.extend(found.into_iter().flatten());
    }
}

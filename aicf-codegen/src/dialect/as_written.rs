//! Rendering a schema with the structure that its author gave it.

use std::collections::BTreeSet;

use aicf_core::json::{Types, quoted};

use super::plain_pattern::plain_pattern;
use super::renderer::{Draft, Renderer, Unfit};
use super::{Object, array};
use crate::schema::{Applicator, Combinator, Count, Keyword, Node, NodeId};

pub(super) fn type_json(types: Types) -> String {
    match &types.split().map(|(name, _)| quoted(name)).collect::<Vec<_>>()[..] {
        [only] => only.clone(),
        names => array(names.iter().cloned()),
    }
}

impl<'m> Renderer<'m> {
    /// Renders the schema `id`, or a `$ref` to it. The result is always an object, with `{}` for `true`,
    /// since older MCP clients take no boolean as a property's schema.
    pub fn written(&mut self, id: NodeId) -> Result<String, Unfit> {
        match self.reference_to(id) {
            Some(reference) => Ok(Object::default().with("$ref", reference).to_json()),
            None => Ok(self.written_inline(id)?.into_json()),
        }
    }

    pub fn written_definition(&mut self, id: NodeId) -> Result<Draft<'m>, Unfit> {
        if self.rules.is_for_gemini && self.must_recur(id) {
            return self.unfit("recurs through no optional property, possibly empty array or null");
        }
        self.written_inline(id)
    }

    pub fn written_inline(&mut self, id: NodeId) -> Result<Draft<'m>, Unfit> {
        let node = &self.model[id];
        if node.is_false() {
            return Ok(Draft { object: Object::default().with("not", "{}"), ..Draft::default() });
        }
        let target = node.ref_target();
        // A reference with nothing beside it but a type and annotations is replaced by its target.
        let is_alias = node
            .keywords
            .iter()
            .all(|keyword| keyword.is_annotation() || matches!(keyword, Keyword::Ref(_) | Keyword::Type(_)));
        let replaced = target
            .filter(|target| is_alias && !node.is_never() && !self.references.kept.contains_key(target));
        let mut draft =
            replaced.map_or_else(|| Ok(Draft::default()), |target| self.written_inline(target))?;
        for keyword in &node.keywords {
            match keyword {
                Keyword::Ref(_) => {}
                Keyword::Apply(Applicator::AdditionalProperties | Applicator::UnevaluatedProperties, _)
                    if self.omits_patterns(node) =>
                {
                    self.omit(&mut draft, keyword)
                }
                Keyword::Type(_) if replaced.is_some() => draft.object.set("type", type_json(node.types)),
                _ => self.write_keyword(&mut draft, keyword)?,
            }
        }
        if let (Some(target), None) = (target, replaced) {
            let is_alone = draft.object.0.is_empty();
            match self.reference_to(target) {
                Some(reference) if is_alone || !self.rules.is_for_gemini => {
                    draft.object.set("$ref", reference)
                }
                _ => self.add_to_all_of(&mut draft, &[target])?,
            }
        }
        self.complete(&mut draft, id);
        Ok(draft)
    }

    /// Whether the dialect drops the `patternProperties` of `node`. `additionalProperties` and
    /// `unevaluatedProperties` must then go too, or they would apply to the names that the patterns admit.
    pub fn omits_patterns(&self, node: &Node) -> bool {
        node.keywords
            .iter()
            .any(|keyword| matches!(keyword, Keyword::PatternProperties(_)) && !(self.rules.keeps)(keyword))
    }

    pub fn write_keyword(&mut self, draft: &mut Draft<'m>, keyword: &'m Keyword) -> Result<(), Unfit> {
        if !(self.rules.keeps)(keyword) || matches!(keyword, Keyword::OfDecimal(_)) {
            self.omit(draft, keyword);
            return Ok(());
        }
        let omissions = self.result.omissions.len();
        match keyword {
            Keyword::Description(text) => {
                draft.description = Some(text);
                draft.object.reserve("description");
            }
            Keyword::Properties(declared) => {
                draft.properties = self.named(declared.iter().map(|(name, id)| (name.as_str(), *id)))?;
                draft.object.set("properties", draft.properties.to_json());
            }
            Keyword::Combine(Combinator::AllOf, members) => self.add_to_all_of(draft, members)?,
            Keyword::Const(value) if self.rules.is_for_gemini => {
                draft.object.set("enum", array([value.json().to_text()]))
            }
            _ => draft.object.set(keyword.name(), self.keyword_value(keyword)?),
        }
        // Dropping a constraint inside `not`, `if` or `oneOf` could make the whole schema refuse valid
        // values, so the whole keyword is omitted instead.
        if matches!(
            keyword,
            Keyword::Apply(Applicator::Not | Applicator::If, _) | Keyword::Combine(Combinator::OneOf, _)
        ) && self.result.omissions.len() > omissions
        {
            draft.object.take(keyword.name());
            self.result.omissions.truncate(omissions);
            self.omit(draft, keyword);
        }
        Ok(())
    }

    fn add_to_all_of(&mut self, draft: &mut Draft<'m>, members: &[NodeId]) -> Result<(), Unfit> {
        for member in members {
            draft.all_of.push(self.written(*member)?);
        }
        draft.object.set("allOf", array(draft.all_of.iter().cloned()));
        Ok(())
    }

    /// Adds what a provider insists on: for OpenAI, `properties` on an object and `items` on an array, and
    /// for Gemini, a declaration of each required name.
    pub fn complete(&mut self, draft: &mut Draft<'m>, id: NodeId) {
        let node = &self.model[id];
        let states = |types| {
            node.keywords
                .iter()
                .any(|keyword| matches!(keyword, Keyword::Type(stated) if stated.overlaps(types)))
        };
        for (key, types) in [("properties", Types::OBJECT), ("items", Types::ARRAY)] {
            if self.rules.is_for_openai && states(types) && draft.object.get(key).is_none() {
                draft.object.push(key, "{}");
                // The added `items: {}` evaluates every item, so `unevaluatedItems` would check nothing.
                let cancelled = node.keywords.iter().find(|keyword| {
                    key == "items" && matches!(keyword, Keyword::Apply(Applicator::UnevaluatedItems, _))
                });
                if let Some(keyword) = cancelled {
                    draft.object.take(keyword.name());
                    self.omit(draft, keyword);
                }
            }
        }
        if self.rules.is_for_gemini {
            self.declare_required(draft, node);
        }
    }

    /// Declares each name that is in `required` but not in `properties`. It gets the schema of
    /// `additionalProperties`, or else `{}`.
    fn declare_required(&self, draft: &mut Draft<'m>, node: &Node) {
        let names = |is_wanted: fn(&Keyword) -> bool| {
            let keywords = node.keywords.iter().filter(move |keyword| is_wanted(keyword));
            keywords.flat_map(Keyword::mentions).map(|(name, _)| name)
        };
        let declared: BTreeSet<_> = names(|keyword| matches!(keyword, Keyword::Properties(_))).collect();
        let others = node.applied(Applicator::AdditionalProperties);
        let has_schema = others.is_some_and(|id| self.model[id].spot.json().is_object());
        let schema = match draft.object.get("additionalProperties") {
            Some(schema) if has_schema => schema.to_owned(),
            _ => "{}".to_owned(),
        };
        let mut undeclared = names(|keyword| matches!(keyword, Keyword::Required(_)))
            .filter(|name| !declared.contains(name))
            .peekable();
        if undeclared.peek().is_some() {
            undeclared.for_each(|name| draft.properties.push(name, &schema));
            draft.object.set("properties", draft.properties.to_json());
        }
    }

    pub fn keyword_value(&mut self, keyword: &'m Keyword) -> Result<String, Unfit> {
        let names = |names: &[String]| array(names.iter().map(|name| quoted(name)));
        Ok(match keyword {
            Keyword::Type(types) => type_json(*types),
            Keyword::Enum(values) | Keyword::Examples(values) => {
                array(values.iter().map(|value| value.json().to_text()))
            }
            Keyword::Const(value) | Keyword::Default(value) | Keyword::Annotation(_, value) => {
                value.json().to_text()
            }
            Keyword::OfDecimal(limit) => self.keyword_value(limit)?,
            Keyword::Bound(_, number) | Keyword::MultipleOf(number) => number.to_string(),
            Keyword::Count(_, limit) => limit.to_string(),
            Keyword::Pattern(pattern) if self.rules.has_plain_patterns => {
                quoted(&plain_pattern(&pattern.source).unwrap_or_default())
            }
            Keyword::Pattern(pattern) => quoted(&pattern.source),
            Keyword::Format(text) | Keyword::Title(text) | Keyword::Description(text) => quoted(text),
            Keyword::UniqueItems => "true".to_owned(),
            Keyword::Required(required) => names(required),
            Keyword::DependentRequired(lists) => {
                Object(lists.iter().map(|(name, list)| (name.clone(), names(list))).collect()).to_json()
            }
            Keyword::Apply(
                Applicator::AdditionalProperties
                | Applicator::UnevaluatedProperties
                | Applicator::UnevaluatedItems,
                id,
            ) if self.model[*id].spot.json().as_bool().is_some() => self.model[*id].spot.json().to_text(),
            Keyword::Ref(id) | Keyword::Apply(_, id) => self.written(*id)?,
            Keyword::Combine(_, ids) | Keyword::PrefixItems(ids) => {
                array(ids.iter().map(|id| self.written(*id)).collect::<Result<Vec<_>, _>>()?)
            }
            Keyword::Properties(named) | Keyword::DependentSchemas(named) => {
                self.named(named.iter().map(|(name, id)| (name.as_str(), *id)))?.to_json()
            }
            Keyword::PatternProperties(patterns) => {
                self.named(patterns.iter().map(|(pattern, id)| (pattern.source.as_str(), *id)))?.to_json()
            }
        })
    }

    fn named(&mut self, schemas: impl Iterator<Item = (&'m str, NodeId)>) -> Result<Object, Unfit> {
        let mut object = Object::default();
        for (name, id) in schemas {
            self.path.push(name);
            object.push(name, self.written(id)?);
            self.path.pop();
        }
        Ok(object)
    }

    /// Whether the schema `start` contains itself with none of the ways to end the recursion that Gemini
    /// knows: an optional property, an array that may be empty, or a union with null.
    fn must_recur(&self, start: NodeId) -> bool {
        let model = self.model;
        let unavoidable = |node: &Node| {
            let is_required = |name: &String| {
                node.keywords
                    .iter()
                    .any(|keyword| matches!(keyword, Keyword::Required(names) if names.contains(name)))
            };
            let children = node.keywords.iter().flat_map(|keyword| match keyword {
                Keyword::Properties(declared) => {
                    declared.iter().filter(|(name, _)| is_required(name)).map(|(_, id)| *id).collect()
                }
                Keyword::Apply(Applicator::Items, id)
                    if node.count(Count::MinItems).is_some_and(|min| min > 0) =>
                {
                    vec![*id]
                }
                Keyword::Combine(_, branches)
                    if !branches.iter().any(|branch| model[*branch].types == Types::NULL) =>
                {
                    branches.clone()
                }
                Keyword::Ref(id) => vec![*id],
                _ => Vec::new(),
            });
            children.collect::<Vec<_>>().into_iter()
        };
        model.reachable(&unavoidable(&model[start]).collect::<Vec<_>>(), unavoidable).contains(&start)
    }
}

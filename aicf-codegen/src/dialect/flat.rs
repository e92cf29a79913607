//! Rendering a schema so that each node has one type or is an `anyOf`, as the strict modes and Gemini's
//! OpenAPI subset ask.

use aicf_core::json::{Types, quoted};

use super::as_written::type_json;
use super::renderer::{Draft, Renderer, Tally, Unfit};
use super::table::Structure;
use super::{Object, array};
use crate::schema::{
    Alternative, Applicator, Combinator, Discriminator, Keyword, MAX_ALTERNATIVES, Merged, NodeId, Others,
};

// OpenAI's limits on one strict schema.
const MAX_STRICT_PROPERTIES: usize = 5000;
const MAX_STRICT_ENUM_VALUES: usize = 1000;
const MAX_STRICT_CHARACTERS: usize = 120_000;
const MAX_STRICT_DEPTH: usize = 10;
/// An `enum` with more values than this may have only [`MAX_LONG_ENUM_CHARACTERS`].
const LONG_ENUM_VALUES: usize = 250;
const MAX_LONG_ENUM_CHARACTERS: usize = 15_000;

/// The depth limit for Anthropic's strict mode and Gemini's OpenAPI subset.
const MAX_DEPTH: usize = 32;

impl<'m> Renderer<'m> {
    pub fn flat_root(&mut self) -> Result<Draft<'m>, Unfit> {
        let root = self.model.merge(&[self.references.root]);
        let mut draft = self.typed(&root)?;
        self.annotate(&mut draft, &root);
        Ok(draft)
    }

    pub fn flat_definition(&mut self, id: NodeId) -> Result<Draft<'m>, Unfit> {
        self.tally.characters += self.references.kept[&id].len();
        self.flat(&self.model.merge(&[id]), false, Some(id))
    }

    pub fn check_limits(&self) -> Result<(), Unfit> {
        let Tally { properties, enum_values, characters, .. } = self.tally;
        let is_over = self.rules.structure == Structure::AllRequired
            && (properties > MAX_STRICT_PROPERTIES
                || enum_values > MAX_STRICT_ENUM_VALUES
                || characters > MAX_STRICT_CHARACTERS);
        if is_over { Err("it is larger than strict mode allows".to_owned()) } else { Ok(()) }
    }

    /// The definition under `$defs` that can stand for `merged`.
    fn kept_for(&self, merged: &Merged<'m>) -> Option<NodeId> {
        merged.defining_member(|id| {
            self.references.kept.contains_key(&id) && self.model[id].types == merged.types
        })
    }

    /// Renders `merged`, with null allowed too if `adds_null`. `defining` is the `$defs` entry that is being
    /// written, if any, which must not come out as a mere `$ref` to itself.
    fn flat(
        &mut self,
        merged: &Merged<'m>,
        adds_null: bool,
        defining: Option<NodeId>,
    ) -> Result<Draft<'m>, Unfit> {
        self.tally.schemas += 1;
        let reference_of = |renderer: &Self, merged: &Merged<'m>| {
            renderer.kept_for(merged).filter(|id| Some(*id) != defining)
        };
        let alternatives =
            merged.alternatives(|merged| merged.is_untyped() || reference_of(self, merged).is_some());
        let Some(alternatives) = alternatives
            .filter(|all| all.len() <= MAX_ALTERNATIVES && self.tally.schemas <= self.references.budget())
        else {
            return self.unfit("has too many alternatives");
        };

        let mut drafts = Vec::new();
        let mut is_nullable = adds_null;
        for alternative in &alternatives {
            let mut draft = match (reference_of(self, &alternative.merged), alternative.merged.types) {
                (Some(id), _) if self.rules.structure == Structure::AllRequired => {
                    drafts.extend(self.reference_to(id).map(|reference| Draft {
                        object: Object::default().with("$ref", reference),
                        ..Draft::default()
                    }));
                    continue;
                }
                (Some(_), _) => return self.unfit("is recursive"),
                (None, Types::ALL) => return self.unfit("has no type"),
                (None, Types::NULL) => {
                    is_nullable = true;
                    continue;
                }
                (None, _) => self.typed(&alternative.merged)?,
            };
            draft.description = self.model.merge(&alternative.branches).description();
            drafts.push(draft);
        }
        if merged.types == Types::ALL
            && alternatives.iter().all(|alternative| alternative.branches.is_empty())
            && !alternatives.iter().any(|one| reference_of(self, &one.merged).is_some())
        {
            return self.unfit("has no type");
        }
        let mut draft = self.join(drafts, is_nullable, merged)?;
        if merged.each_keyword().any(is_one_of)
            && !exclude_each_other(&alternatives)
            && alternatives.iter().any(|alternative| !alternative.branches.is_empty())
        {
            self.weaken(&mut draft, "oneOf", "oneOf: exactly one of the forms may match".to_owned());
        }
        if draft.object.get("$ref").is_none() {
            self.annotate(&mut draft, merged);
        }
        Ok(draft)
    }

    fn join(
        &mut self,
        mut drafts: Vec<Draft<'m>>,
        is_nullable: bool,
        whole: &Merged<'m>,
    ) -> Result<Draft<'m>, Unfit> {
        let is_open_api = self.rules.structure == Structure::OpenApi;
        if is_nullable && !is_open_api {
            drafts.push(Draft { object: Object::default().with_text("type", "null"), ..Draft::default() });
        }
        // Nothing may stand beside a `$ref`, so one that has a description of its own goes into an `anyOf`.
        let needs_wrapper =
            |only: &Draft<'m>| only.object.get("$ref").is_some() && whole.description().is_some();
        let mut draft = match &mut drafts[..] {
            [] => return self.unfit("admits no value but null, or none at all"),
            [only] if !needs_wrapper(only) => std::mem::take(only),
            _ if is_open_api => Draft { branches: drafts, ..Draft::default() },
            _ => {
                self.result.unions += 1;
                Draft {
                    object: Object::default().with("anyOf", array(drafts.into_iter().map(Draft::into_json))),
                    ..Draft::default()
                }
            }
        };
        if is_nullable && is_open_api {
            draft.object.push("nullable", "true");
        }
        Ok(draft)
    }

    fn annotate(&mut self, draft: &mut Draft<'m>, merged: &Merged<'m>) {
        draft.description = merged.description().or(draft.description);
        if let Some(title) = merged.title() {
            draft.object.push("title", quoted(title));
        }
        match merged.outermost(|keyword| matches!(keyword, Keyword::Default(_)).then_some(keyword)) {
            Some(keyword @ Keyword::Default(value)) if (self.rules.keeps)(keyword) => {
                draft.object.push("default", value.json().to_text())
            }
            Some(keyword) => self.omit(draft, keyword),
            None => {}
        }
    }

    /// Renders a schema that has one type.
    fn typed(&mut self, merged: &Merged<'m>) -> Result<Draft<'m>, Unfit> {
        let mut draft =
            Draft { object: Object::default().with("type", type_json(merged.types)), ..Draft::default() };
        if matches!(merged.types, Types::OBJECT | Types::ARRAY) {
            self.tally.depth += 1;
            let max_depth =
                if self.rules.structure == Structure::AllRequired { MAX_STRICT_DEPTH } else { MAX_DEPTH };
            if self.tally.depth > max_depth {
                return self.unfit("is nested too deep");
            }
            if merged.types == Types::OBJECT {
                self.members(merged, &mut draft)?
            } else {
                self.items(merged, &mut draft)?
            }
            self.tally.depth -= 1;
        }
        for keyword in merged
            .each_keyword()
            .filter(|keyword| keyword.subject().overlaps(merged.types) && !merged.is_settled(keyword))
        {
            use Applicator::{AdditionalProperties, Items, UnevaluatedProperties};
            match keyword {
                Keyword::Type(_)
                | Keyword::Properties(_)
                | Keyword::Required(_)
                | Keyword::Apply(Items | AdditionalProperties | UnevaluatedProperties, _) => {}
                Keyword::Title(_) | Keyword::Description(_) | Keyword::Default(_) => {}
                Keyword::Enum(_) | Keyword::Const(_) => self.enumeration(merged, keyword, &mut draft)?,
                Keyword::OfDecimal(_) => self.omit(&mut draft, keyword),
                _ if !(self.rules.keeps)(keyword) => self.omit(&mut draft, keyword),
                _ => match (self.keyword_value(keyword)?, draft.object.get(keyword.name())) {
                    (value, None) => draft.object.push(keyword.name(), value),
                    (value, Some(known)) if value == known => {}
                    _ => self.omit(&mut draft, keyword),
                },
            }
        }
        Ok(draft)
    }

    fn enumeration(
        &mut self,
        merged: &Merged<'m>,
        keyword: &'m Keyword,
        draft: &mut Draft<'m>,
    ) -> Result<(), Unfit> {
        let values = merged.values().unwrap_or_default();
        let characters: usize = values.iter().map(|value| value.text().len()).sum();
        if values.is_empty() {
            return self.unfit("admits no value");
        }
        if merged.types.overlaps(Types::OBJECT | Types::ARRAY)
            || !(self.rules.keeps)(keyword)
            || values.len() > LONG_ENUM_VALUES && characters > MAX_LONG_ENUM_CHARACTERS
        {
            self.omit(draft, keyword);
        } else if draft.object.get("enum").is_none() {
            self.tally.enum_values += values.len();
            self.tally.characters += characters;
            draft.object.push("enum", array(values.iter().map(|value| value.to_text())));
        }
        Ok(())
    }

    fn items(&mut self, list: &Merged<'m>, draft: &mut Draft<'m>) -> Result<(), Unfit> {
        if list.prefix_items().is_some() {
            return self.unfit("is a tuple");
        }
        let items = self.flat(&self.model.merge(&list.applied(Applicator::Items)), false, None)?;
        draft.object.push("items", items.into_json());
        Ok(())
    }

    fn members(&mut self, object: &Merged<'m>, draft: &mut Draft<'m>) -> Result<(), Unfit> {
        let structure = self.rules.structure;
        let is_root = self.tally.depth == 1 && self.path.is_empty();
        let required = object.required();
        let others = object.others();
        let mut properties = object.properties();
        let conditional = self.model.mentions(&object.conditionals());
        let is_undeclared = |name: &&str| !properties.contains_key(name);
        if matches!(others, Others::Like(_))
            || properties.is_empty()
                && !is_root
                && (others == Others::Unstated || structure == Structure::OpenApi)
        {
            return self.unfit("is a map or a free-form object");
        }
        if required.iter().any(is_undeclared)
            || others != Others::Forbidden && conditional.keys().any(is_undeclared)
            || conditional.keys().any(is_undeclared)
                && !object.applied(Applicator::UnevaluatedProperties).is_empty()
        {
            return self.unfit("has properties that it does not declare itself");
        }
        properties.retain(|name, schemas| {
            required.contains(name) || !schemas.iter().any(|schema| self.model[*schema].is_false())
        });
        if structure == Structure::RequiredFirst {
            properties.sort_by_key(|name, _| !required.contains(name));
        }

        let mut rendered = Object::default();
        let presence_matters = object.presence_matters(&[]);
        for (name, schemas) in &properties {
            self.check_name(name)?;
            self.path.push(name);
            let property = self.model.merge(schemas);
            let is_optional = !required.contains(name);
            let becomes_required = is_optional && structure == Structure::AllRequired;
            let admits_null = property.types.overlaps(Types::NULL);
            if becomes_required
                && admits_null
                && (presence_matters(name)
                    || !property.default().is_some_and(|default| default.json().is_null()))
            {
                return self.unfit("is optional and nullable, so a model could not leave it as it is");
            }
            self.result.is_rewritten |= becomes_required;
            self.result.optional_properties += u32::from(is_optional);
            self.tally.properties += 1;
            self.tally.characters += name.len();
            rendered.push(name, self.flat(&property, becomes_required && !admits_null, None)?.into_json());
            self.path.pop();
        }
        draft.object.push("properties", rendered.to_json());
        draft.object.push(
            "required",
            array(
                properties
                    .keys()
                    .filter(|name| structure == Structure::AllRequired || required.contains(*name))
                    .map(|name| quoted(name)),
            ),
        );
        if structure != Structure::OpenApi {
            draft.object.push("additionalProperties", "false");
            self.result.is_rewritten |= others != Others::Forbidden;
        }
        Ok(())
    }
}

fn is_one_of(keyword: &Keyword) -> bool {
    matches!(keyword, Keyword::Combine(Combinator::OneOf, _))
}

/// Whether it is plain that no value fits two alternatives, so that `anyOf` means what `oneOf` does.
fn exclude_each_other(alternatives: &[Alternative<'_>]) -> bool {
    let objects: Vec<_> = alternatives
        .iter()
        .map(|alternative| &alternative.merged)
        .filter(|merged| merged.types == Types::OBJECT)
        .collect();
    let is_tagged = Discriminator::of(&objects).is_some();
    let others: Vec<_> = alternatives
        .iter()
        .map(|alternative| &alternative.merged)
        .filter(|merged| !is_tagged || merged.types != Types::OBJECT)
        .collect();
    others
        .iter()
        .enumerate()
        .all(|(position, left)| others[..position].iter().all(|right| left.is_disjoint_from(right)))
}

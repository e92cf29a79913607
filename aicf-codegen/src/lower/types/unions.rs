//! Enums: of strings, and of the alternatives of a union.

use aicf_runtime::__private::tables::Types;
use indexmap::IndexMap;

use super::planner::{Place, Planner};
use super::scalars::integer_type;
use super::{Body, Selector, StringVariant, Type, Variant};
use crate::names::{self, Namespace};
use crate::schema::{Alternative, Discriminator, Merged, Others};

impl<'m> Planner<'m> {
    /// One type for alternatives that are all strings, all numbers or all booleans.
    pub(super) fn scalar_type(
        &mut self,
        whole: &Merged<'m>,
        alternatives: &[Alternative<'m>],
        place: &Place,
    ) -> Type {
        let all: Vec<_> = alternatives.iter().map(|alternative| &alternative.merged).collect();
        match all.iter().fold(Types::NONE, |types, merged| types | merged.types) {
            Types::STRING if all.iter().all(|merged| merged.is_uuid()) => Type::Uuid,
            Types::STRING => self.string_enum(whole, alternatives, place).unwrap_or(Type::String),
            Types::BOOLEAN => Type::Bool,
            Types::INTEGER => integer_type(&all),
            _ => Type::Float,
        }
    }

    fn string_enum(
        &mut self,
        whole: &Merged<'m>,
        alternatives: &[Alternative<'m>],
        place: &Place,
    ) -> Option<Type> {
        let mut docs = IndexMap::new();
        for alternative in alternatives {
            let strings = alternative.merged.strings()?;
            let doc = self.branch_doc(alternative).filter(|_| strings.len() == 1);
            docs.extend(strings.into_iter().map(|string| (string, doc.clone())));
        }
        let names = Namespace::with(&["ALL", "NAMES"]).claim_all(docs.keys().copied(), names::pascal);
        let variants: Vec<_> = docs
            .into_iter()
            .zip(names)
            .map(|((value, doc), name)| StringVariant { value: value.to_owned(), name, doc })
            .collect();
        let (definition, _) =
            (!variants.is_empty()).then(|| self.declare(whole, place, Body::Strings(variants)))?;
        Some(Type::Named(definition))
    }

    fn branch_doc(&self, alternative: &Alternative<'m>) -> Option<String> {
        self.model
            .merge(alternative.branches.last().map_or(&[], std::slice::from_ref))
            .description()
            .map(str::to_owned)
    }

    pub(super) fn union_body(&mut self, alternatives: Vec<Alternative<'m>>, place: &Place) -> Body {
        let mut variants = Vec::new();
        for (types, alternatives) in Alternative::by_kind(&alternatives) {
            if types.overlaps(Types::ARRAY | Types::OBJECT) {
                variants.extend(self.container_variants(types, &alternatives, place));
                continue;
            }
            let inner = place.inner(format!("{}Name", place.parent));
            let ty = match &alternatives[..] {
                [only] => self.type_of(&only.merged, &inner),
                _ => self.scalar_type(&self.model.merge(&[]), &alternatives, &inner),
            };
            let name = match ty.generated() {
                Type::Bool => "Boolean",
                Type::Signed | Type::Unsigned => "Integer",
                Type::Float => "Number",
                Type::Named(_) => "Name",
                _ => "String",
            };
            variants.push(Variant {
                name: name.to_owned(),
                doc: self.branch_doc(&alternatives[0]),
                types,
                selector: Selector::Type,
                ty,
                is_boxed: false,
            });
        }
        let mut namespace = Namespace::default();
        variants.iter_mut().for_each(|variant| variant.name = namespace.claim(variant.name.clone()));
        Body::Union(variants)
    }

    fn container_variants(
        &mut self,
        types: Types,
        alternatives: &[Alternative<'m>],
        place: &Place,
    ) -> Vec<Variant> {
        let discriminator = Discriminator::of(
            &alternatives.iter().map(|alternative| &alternative.merged).collect::<Vec<_>>(),
        );
        let variant = |(position, alternative): (usize, &Alternative<'m>)| {
            let branch = self.model.merge(alternative.branches.last().map_or(&[], std::slice::from_ref));
            let other_branches = alternatives
                .iter()
                .flat_map(|other| &other.branches)
                .filter(|other| !alternative.branches.contains(other));
            let other_branches: Vec<_> = other_branches.copied().collect();
            let (selector, fallback_name) = match &discriminator {
                Some(Discriminator { tag, cases }) => (
                    Selector::Tag(tag.to_string(), cases[position].iter().map(ToString::to_string).collect()),
                    cases[position].first().copied(),
                ),
                None if alternatives.len() == 1 => (Selector::Type, None),
                None => {
                    let is_distinctive = |name: &&str| {
                        !alternatives.iter().all(|other| other.merged.properties().contains_key(name))
                    };
                    let properties = branch.properties();
                    let constant = properties
                        .values()
                        .filter_map(|schemas| self.model.merge(schemas).strings())
                        .find(|strings| strings.len() == 1);
                    let distinctive = || {
                        branch.required().into_iter().chain(properties.keys().copied()).find(is_distinctive)
                    };
                    (
                        Selector::Branches(alternative.branches.clone()),
                        constant.map(|strings| strings[0]).or_else(distinctive),
                    )
                }
            };
            let titled = self
                .own_name(&branch)
                .or_else(|| branch.title().filter(|title| title.len() <= 40).map(names::pascal));
            let by_shape = fallback_name.map(names::pascal);
            let name = if discriminator.is_some() {
                by_shape.or(titled.clone())
            } else {
                titled.clone().or(by_shape)
            };
            let name =
                name.unwrap_or_else(|| if types == Types::ARRAY { "List" } else { "Object" }.to_owned());
            let type_name = match titled {
                None if types == Types::ARRAY => place.parent.clone(),
                titled => titled.unwrap_or_else(|| format!("{}{name}", place.parent)),
            };
            let is_inline = |tag: &&str| self.definition_of(&alternative.merged).is_none() && !tag.is_empty();
            let tag = discriminator.as_ref().map(|found| found.tag).filter(is_inline).map(str::to_owned);
            let mut inner = Place {
                tag,
                conditions: self.naming_properties(place.conditions.clone()),
                rivals: place.rivals.clone(),
                ..place.inner(type_name)
            };
            if discriminator.is_none() {
                // A value may fit the other branches too, and then has their properties.
                inner.rivals = self.naming_properties([inner.rivals, other_branches].concat());
            } else if alternative.merged.others() == Others::Unstated {
                inner.siblings = other_branches;
            }
            let ty = self.type_of(&alternative.merged, &inner);
            Variant { name, doc: self.branch_doc(alternative), types, selector, ty, is_boxed: false }
        };
        alternatives.iter().enumerate().map(variant).collect()
    }
}

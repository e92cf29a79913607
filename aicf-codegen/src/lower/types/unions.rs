//! Enums: of strings, and of the alternatives of a union.

use aicf_core::json::Types;
use indexmap::IndexMap;

use super::planner::{Planner, Site};
use super::scalars::integer_type;
use super::{Body, Selector, StringVariant, Type, Variant};
use crate::names::{self, Namespace};
use crate::schema::{Alternative, Discriminator, Merged, Others};

/// A `title` longer than this is taken for a sentence, and is not used to name a variant.
const MAX_TITLE_BYTES: usize = 40;

impl<'m> Planner<'m> {
    /// One type for alternatives that are all strings, all numbers or all booleans.
    pub(super) fn scalar_type(
        &mut self,
        whole: &Merged<'m>,
        alternatives: &[Alternative<'m>],
        site: &Site,
    ) -> Type {
        let all: Vec<_> = alternatives.iter().map(|alternative| &alternative.merged).collect();
        match all.iter().fold(Types::NONE, |types, merged| types | merged.types) {
            Types::STRING if all.iter().all(|merged| merged.is_uuid()) => Type::Uuid,
            Types::STRING => self.string_enum(whole, alternatives, site).unwrap_or(Type::String),
            Types::BOOLEAN => Type::Bool,
            Types::INTEGER => integer_type(&all),
            _ => Type::Float,
        }
    }

    fn string_enum(
        &mut self,
        whole: &Merged<'m>,
        alternatives: &[Alternative<'m>],
        site: &Site,
    ) -> Option<Type> {
        let mut docs = IndexMap::new();
        for alternative in alternatives {
            let strings = alternative.merged.strings()?;
            let doc = if strings.len() == 1 { self.branch_doc(alternative) } else { None };
            docs.extend(strings.into_iter().map(|string| (string, doc.clone())));
        }
        let names = Namespace::with(&["ALL", "NAMES"]).claim_all(docs.keys().copied(), names::pascal);
        let variants: Vec<_> = docs
            .into_iter()
            .zip(names)
            .map(|((value, doc), name)| StringVariant { value: value.to_owned(), name, doc })
            .collect();
        let (definition, _) =
            (!variants.is_empty()).then(|| self.declare(whole, site, Body::Strings(variants)))?;
        Some(Type::Named(definition))
    }

    fn branch_doc(&self, alternative: &Alternative<'m>) -> Option<String> {
        self.model
            .merge(alternative.branches.last().map_or(&[], std::slice::from_ref))
            .description()
            .map(str::to_owned)
    }

    pub(super) fn union_body(&mut self, alternatives: Vec<Alternative<'m>>, site: &Site) -> Body {
        let mut variants = Vec::new();
        for (types, alternatives) in Alternative::by_kind(&alternatives) {
            if types.overlaps(Types::ARRAY | Types::OBJECT) {
                variants.extend(self.container_variants(types, &alternatives, site));
                continue;
            }
            let inner = site.inner(format!("{}Name", site.parent));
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
        site: &Site,
    ) -> Vec<Variant> {
        let discriminator = Discriminator::of(
            &alternatives.iter().map(|alternative| &alternative.merged).collect::<Vec<_>>(),
        );
        let variant = |(position, alternative): (usize, &Alternative<'m>)| {
            let branch = self.model.merge(alternative.branches.last().map_or(&[], std::slice::from_ref));
            let (selector, by_shape) = match &discriminator {
                Some(Discriminator { tag, cases }) => (
                    Selector::Tag(tag.to_string(), cases[position].iter().map(ToString::to_string).collect()),
                    cases[position].first().copied(),
                ),
                None if alternatives.len() == 1 => (Selector::Type, None),
                None => (
                    Selector::Branches(alternative.branches.clone()),
                    distinctive_word(&branch, alternatives),
                ),
            };
            let title = branch.title().filter(|title| title.len() <= MAX_TITLE_BYTES);
            let titled = self.own_name(&branch).or_else(|| title.map(names::pascal));
            let by_shape = by_shape.map(names::pascal);
            let name = if discriminator.is_some() {
                by_shape.or(titled.clone())
            } else {
                titled.clone().or(by_shape)
            };
            let name =
                name.unwrap_or_else(|| if types == Types::ARRAY { "List" } else { "Object" }.to_owned());
            let type_name = match titled {
                None if types == Types::ARRAY => site.parent.clone(),
                titled => titled.unwrap_or_else(|| format!("{}{name}", site.parent)),
            };
            let tag = discriminator.as_ref().map(|found| found.tag);
            let inner = self.variant_site(alternative, alternatives, tag, site, type_name);
            let ty = self.type_of(&alternative.merged, &inner);
            Variant { name, doc: self.branch_doc(alternative), types, selector, ty }
        };
        alternatives.iter().enumerate().map(variant).collect()
    }

    /// The site of what a variant holds. `tag` is the property that tells `alternatives` apart, if one does.
    fn variant_site(
        &self,
        alternative: &Alternative<'m>,
        alternatives: &[Alternative<'m>],
        tag: Option<&str>,
        union: &Site,
        type_name: String,
    ) -> Site {
        let all_branches = alternatives.iter().flat_map(|other| &other.branches).copied();
        let other_branches: Vec<_> =
            all_branches.filter(|other| !alternative.branches.contains(other)).collect();
        let is_inline = |tag: &&str| self.definition_of(&alternative.merged).is_none() && !tag.is_empty();
        let mut inner = Site {
            tag: tag.filter(is_inline).map(str::to_owned),
            conditions: self.naming_properties(union.conditions.clone()),
            rivals: union.rivals.clone(),
            ..union.inner(type_name)
        };
        if tag.is_none() {
            // A value may fit the other branches too, and then has their properties.
            inner.rivals = self.naming_properties([inner.rivals, other_branches].concat());
        } else if alternative.merged.others() == Others::Unstated {
            inner.siblings = other_branches;
        }
        inner
    }
}

/// A word to name an untagged `branch` by: a constant that it has, or a property that some alternative lacks.
fn distinctive_word<'m>(branch: &Merged<'m>, alternatives: &[Alternative<'m>]) -> Option<&'m str> {
    let properties = branch.properties();
    let mut listed = properties.values().filter_map(|schemas| branch.model.merge(schemas).strings());
    let constant = listed.find(|strings| strings.len() == 1).map(|strings| strings[0]);
    let is_distinctive =
        |name: &&str| !alternatives.iter().all(|other| other.merged.properties().contains_key(name));
    constant.or_else(|| branch.required().into_iter().chain(properties.keys().copied()).find(is_distinctive))
}

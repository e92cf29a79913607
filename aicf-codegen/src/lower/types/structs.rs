//! The fields of a struct, and where the members that its schema does not declare go.

use std::collections::BTreeSet;

use aicf_core::json::{Json, Number, Types};
use indexmap::IndexMap;

use super::planner::{Planner, Site};
use super::{Body, Field, Presence, Rest, Type};
use crate::names::{self, Namespace};
use crate::schema::{Applicator, Keyword, Merged, Model, Node, NodeId, Others};
use crate::source::Spot;

impl<'m> Planner<'m> {
    pub(super) fn struct_body(&mut self, object: &Merged<'m>, site: &Site) -> Body {
        let model = self.model;
        let required = object.required();
        let conditions = [object.conditionals(), site.conditions.clone()].concat();
        let by_conditions = model.mentions(&conditions);
        let by_rivals = model.mentions(&site.rivals);
        let (fixed, members) = split_properties(object, &by_conditions, site.tag.as_deref());

        let mut namespace = Namespace::default();
        let field_names = namespace.claim_all(members.iter().map(|(name, _)| *name), names::snake);
        // A default is not filled in if adding the property could make a valid object invalid, as under a
        // `oneOf` that requires either `email` or `phone`.
        let presence_matters = object.presence_matters(&[&site.conditions[..], &site.rivals].concat());
        let mut conditions_on_all = schemas_for_any_name(model, &conditions);
        conditions_on_all.extend(object.pattern_schemas());
        if object.constraining_members().len() > 1 {
            conditions_on_all.extend(object.applied(Applicator::AdditionalProperties));
        }
        let rivals_of_all = schemas_for_any_name(model, &site.rivals);

        let mut fields = Vec::new();
        for ((wire_name, property), name) in members.into_iter().zip(field_names) {
            let with_own = |general: &[NodeId], named: &IndexMap<&str, Vec<NodeId>>| {
                self.naming_properties(
                    [named.get(wire_name).map_or(&[][..], Vec::as_slice), general].concat(),
                )
            };
            let inner = Site {
                conditions: with_own(&conditions_on_all, &by_conditions),
                rivals: with_own(&rivals_of_all, &by_rivals),
                ..site.inner(names::pascal(wire_name))
            };
            let ty = self.type_of(&property, &inner);
            let is_left_unfilled = presence_matters(wire_name);
            let default = if site.ignores_defaults { None } else { self.valid_default(&property) };
            let presence =
                presence(&ty, required.contains(wire_name), if is_left_unfilled { None } else { default });
            let is_unfilled = matches!(presence, Presence::Optional | Presence::ThreeState);
            fields.push(Field {
                wire_name: wire_name.to_owned(),
                name,
                doc: property.description().map(str::to_owned),
                bounds: property.bounds_in_words(),
                has_unfilled_default: is_unfilled && default.is_some_and(|value| !value.json().is_null()),
                ty,
                presence,
                is_boxed: false,
            });
        }

        let own_names = fields
            .iter()
            .map(|field| field.wire_name.as_str())
            .chain(fixed.iter().map(|(name, _)| name.as_str()));
        let rest =
            self.rest(object, site, &conditions, own_names.collect(), namespace.claim("extra".to_owned()));
        Body::Struct { fields, fixed, rest }
    }

    fn valid_default(&self, property: &Merged<'m>) -> Option<&'m Spot> {
        let is_valid = |value: &&Spot| {
            property.members.iter().all(|schema| self.tables.violation(*schema, value.json()).is_none())
        };
        property.default().filter(is_valid)
    }

    /// Decides what happens to members that have no field. `name` is for the map that keeps them, if any
    /// does.
    fn rest(
        &mut self,
        object: &Merged<'m>,
        site: &Site,
        conditions: &[NodeId],
        own_names: BTreeSet<&str>,
        name: String,
    ) -> Rest {
        let model = self.model;
        if let Others::Like(schemas) = object.others() {
            let outer = Site { name: site.parent.clone(), ..site.clone() };
            return Rest::Declared(name, self.element_type(&schemas, object, &outer, "Extra"));
        }
        if is_closed(object) {
            return Rest::Closed;
        }
        if object.is_free_form(site.depth == 0)
            || object.values().is_some()
            || provide_for_others(model, conditions)
        {
            return Rest::Declared(name, Type::Any);
        }
        if site.ignores_defaults || !object.members.iter().any(|id| self.in_arguments[*id]) {
            return Rest::Refused;
        }
        if self.keeps_unknown_members && object.others() == Others::Unstated
            || provide_for_others(model, &site.rivals)
        {
            return Rest::Overflow(name, None);
        }
        // Each variant of a union adds its own names too, so that all the variants have the same list, which
        // is then stored once.
        let mut names: BTreeSet<_> =
            model.mentions(&[&site.rivals[..], &site.siblings].concat()).into_keys().collect();
        if names.is_subset(&own_names) {
            return Rest::Refused;
        }
        names.extend(own_names);
        Rest::Overflow(name, Some(names.into_iter().map(str::to_owned).collect()))
    }
}

fn is_closed(object: &Merged<'_>) -> bool {
    object.others() == Others::Forbidden && object.applied(Applicator::UnevaluatedProperties).is_empty()
}

type Constants = Vec<(String, String)>;

/// Splits the properties of `object` into required string constants, such as `kind: {const: cat}`, which need
/// no field, and the properties that do need one.
fn split_properties<'m>(
    object: &Merged<'m>,
    by_conditions: &IndexMap<&'m str, Vec<NodeId>>,
    tag: Option<&str>,
) -> (Constants, Vec<(&'m str, Merged<'m>)>) {
    let required = object.required();
    let mut properties = object.properties();
    // A name that appears only in `required`, or only under a condition such as `then`, can still hold data,
    // so it gets a field.
    let own_mentions = object
        .each_keyword()
        .filter(|keyword| !matches!(keyword, Keyword::Properties(_)))
        .flat_map(Keyword::mentions);
    let has_no_other_place = !is_closed(object) && !matches!(object.others(), Others::Like(_));
    for name in own_mentions.map(|(name, _)| name).chain(by_conditions.keys().copied()) {
        if required.contains(name) || has_no_other_place {
            properties.entry(name).or_default();
        }
    }

    let mut fixed = Vec::new();
    let mut members = Vec::new();
    for (name, schemas) in properties {
        let property = object.model.merge(&schemas);
        let is_constant =
            tag == Some(name) || property.each_keyword().any(|keyword| matches!(keyword, Keyword::Const(_)));
        let is_fixed = is_constant && required.contains(name) && property.types == Types::STRING;
        match if is_fixed { property.strings() } else { None }.as_deref() {
            Some([only]) => fixed.push((name.to_owned(), only.to_string())),
            _ if property.types == Types::NONE && !required.contains(name) => {}
            _ => members.push((name, property)),
        }
    }
    (fixed, members)
}

/// The schemas that `objects` may apply to a member whatever its name.
fn schemas_for_any_name(model: &Model, objects: &[NodeId]) -> Vec<NodeId> {
    let of_one = |id: NodeId| {
        model
            .merge(&[id])
            .pattern_schemas()
            .into_iter()
            .chain(model[id].applied(Applicator::AdditionalProperties))
    };
    model.reachable(objects, Node::in_place_children).into_iter().flat_map(of_one).collect()
}

/// Whether any of `objects` takes members that it does not declare.
fn provide_for_others(model: &Model, objects: &[NodeId]) -> bool {
    model.reachable(objects, Node::in_place_children).into_iter().any(|id| {
        let merged = model.merge(&[id]);
        let is_map = merged.types == Types::OBJECT
            && merged.is_free_form(false)
            && merged.required().is_empty()
            && merged.conditionals().is_empty();
        is_map
            || matches!(merged.others(), Others::Like(_))
            || model[id].keywords.iter().any(|keyword| keyword.values().is_some())
    })
}

fn presence(ty: &Type, is_required: bool, default: Option<&Spot>) -> Presence {
    let is_nullable = matches!(ty, Type::Nullable(_) | Type::Null);
    match default {
        _ if is_required => Presence::Required,
        Some(value) if value.json().is_null() && is_nullable => Presence::NullByDefault,
        Some(value) if !value.json().is_null() && fits(value.json(), ty) => {
            Presence::Defaulted(value.clone())
        }
        _ if is_nullable => Presence::ThreeState,
        _ => Presence::Optional,
    }
}

/// Whether every integer in a default is surely in the range of the field that will hold it.
fn fits(value: Json<'_>, ty: &Type) -> bool {
    match (value.as_number(), ty.without_null().generated()) {
        (Some(_), Type::Float) | (Some(Number::Unsigned(_)), Type::Unsigned) => true,
        (Some(number), _) => matches!(number, Number::Signed(_)) || value.types() == Types::FRACTION,
        (None, _) => value
            .items()
            .chain(value.members().map(|(_, member)| member))
            .all(|child| fits(child, &Type::Any)),
    }
}

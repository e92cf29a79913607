//! The fields of a struct.

use aicf_runtime::__private::{Json, Number, Types};

use super::{Body, Field, Place, Planner, Presence, Type};
use crate::load::Spot;
use crate::names::{self, Namespace};
use crate::schema::{Applicator, Keyword, Merged, Node, NodeId, Others};

impl<'m> Planner<'m> {
    pub(super) fn struct_body(&mut self, object: &Merged<'m>, place: &Place) -> Body {
        let (model, required, others) = (self.model, object.required(), object.others());
        let conditionals = [object.conditionals(), place.shadows.clone()].concat();
        let shadowed = model.mentions(&conditionals);
        let mut properties = object.properties();
        // A name that is only required, or that only a condition speaks of, is data all the same.
        let own_mentions = object
            .each_keyword()
            .filter(|keyword| !matches!(keyword, Keyword::Properties(_)))
            .flat_map(Keyword::mentions);
        let is_sealed =
            others == Others::Forbidden && object.applied(Applicator::UnevaluatedProperties).is_empty();
        for name in own_mentions.map(|(name, _)| name).chain(shadowed.keys().copied()) {
            if required.contains(name) || !is_sealed && !matches!(others, Others::Like(_)) {
                properties.entry(name).or_default();
            }
        }

        let (mut fixed, mut members) = (Vec::new(), Vec::new());
        for (name, schemas) in properties {
            let property = model.merge(&schemas);
            let is_constant = property.each_keyword().any(|keyword| matches!(keyword, Keyword::Const(_)))
                || place.tag.as_deref() == Some(name);
            match (is_constant && required.contains(name) && property.types == Types::STRING)
                .then(|| property.strings())
                .flatten()
                .as_deref()
            {
                Some([only]) => fixed.push((name.to_owned(), only.to_string())),
                _ if property.types == Types::NONE && !required.contains(name) => {}
                _ => members.push((name, property)),
            }
        }

        let mut namespace = Namespace::default();
        let field_names = namespace.claim_all(members.iter().map(|(name, _)| *name), names::snake);
        // Where presence matters, a property stays as the caller left it, so that valid stays valid.
        let presence_matters = object.presence_matters(&place.shadows);
        let uncertain = model.reachable(&conditionals, Node::in_place_children);
        let for_any_name = |id: &NodeId| {
            model
                .merge(&[*id])
                .pattern_schemas()
                .into_iter()
                .chain(model[*id].applied(Applicator::AdditionalProperties))
        };
        let mut general: Vec<_> =
            uncertain.iter().flat_map(for_any_name).chain(object.pattern_schemas()).collect();
        if object.essence().len() > 1 {
            general.extend(object.applied(Applicator::AdditionalProperties));
        }
        let mut fields = Vec::new();
        for ((wire_name, property), name) in members.into_iter().zip(field_names) {
            let shadows = self
                .telling([shadowed.get(wire_name).cloned().unwrap_or_default(), general.clone()].concat());
            let ty = self.type_of(&property, &place.inner(names::pascal(wire_name), shadows));
            let is_valid = |value: &&Spot| {
                property.members.iter().all(|schema| self.tables.violation(*schema, value.json()).is_none())
            };
            let presence = match (property.default().filter(is_valid), &ty) {
                _ if required.contains(wire_name) => Presence::Required,
                (Some(value), Type::Nullable(_) | Type::Null)
                    if value.json().is_null() && !presence_matters(wire_name) =>
                {
                    Presence::NullByDefault
                }
                (Some(value), _)
                    if !value.json().is_null() && !presence_matters(wire_name) && fits(value.json(), &ty) =>
                {
                    Presence::Defaulted(value.clone())
                }
                (_, Type::Nullable(_) | Type::Null) => Presence::ThreeState,
                _ => Presence::Optional,
            };
            fields.push(Field {
                wire_name: wire_name.to_owned(),
                name,
                doc: property.description().map(str::to_owned),
                ty,
                presence,
                is_boxed: false,
            });
        }

        let states_others = |id: &NodeId| {
            let merged = model.merge(&[*id]);
            matches!(merged.others(), Others::Like(_))
                || merged.types == Types::OBJECT
                    && merged.is_free_form(false)
                    && merged.required().is_empty()
                    && merged.conditionals().is_empty()
                || model[*id].keywords.iter().any(|keyword| keyword.values().is_some())
        };
        let rest = match others {
            Others::Like(schemas) => Some(self.element_type(
                &schemas,
                object,
                &Place { name: place.parent.clone(), ..place.clone() },
                "Extra",
            )),
            _ if is_sealed => None,
            _ => (object.is_free_form(place.depth == 0)
                || object.values().is_some()
                || uncertain.iter().any(states_others))
            .then_some(Type::Any),
        };
        Body::Struct { fields, fixed, rest: rest.map(|ty| (namespace.claim("extra".to_owned()), ty)) }
    }
}

/// Whether every integer in a default is surely in the range of the field that will hold it.
fn fits(value: Json<'_>, ty: &Type) -> bool {
    match (value.as_number(), ty.without_null()) {
        (Some(_), Type::Float) | (Some(Number::Unsigned(_)), Type::Unsigned) => true,
        (Some(number), _) => matches!(number, Number::Signed(_)) || value.types() == Types::FRACTION,
        (None, _) => value
            .items()
            .chain(value.members().map(|(_, member)| member))
            .all(|child| fits(child, &Type::Any)),
    }
}

//! Deciding which Rust type holds each schema, and what it is called.
//!
//! A type only has to hold every valid value without loss; the validator keeps the others out. Where no
//! type can, that one node becomes a `serde_json::Value`.

mod duplicates;
mod modules;
mod plan;
mod sizes;
mod structs;
mod unions;

use std::collections::{HashMap, VecDeque};

use aicf_runtime::__private::{Bound, Number, Types};

pub use modules::{ModuleId, Modules};
pub use plan::{
    Body, CapabilityTypes, Definition, Field, Plan, Presence, Selector, StringVariant, Type, Variant,
};

use crate::check::Checked;
use crate::names;
use crate::schema::{Alternative, Applicator, Count, Keyword, Merged, Model, NodeId, Others};
use crate::tables::Tables;

/// rustc gives up on types that nest much deeper.
const MAX_DEPTH: usize = 24;
/// Combinators can multiply the types of one schema, so each node of the model may cause only so many.
const DEFINITIONS_PER_NODE: usize = 4;

/// Where a value is, as far as its type depends on that.
#[derive(Clone)]
struct Place {
    /// What to call a type that is made for it.
    name: String,
    /// The name of the type around it, which goes in front if `name` is taken.
    parent: String,
    module: ModuleId,
    depth: usize,
    /// Schemas that may or may not apply to it. Whatever they mention must be kept too.
    shadows: Vec<NodeId>,
    /// The property that tells it from the other variants of its union.
    tag: Option<String>,
}

impl Place {
    fn inner(&self, name: String, shadows: Vec<NodeId>) -> Self {
        Self { name, shadows, depth: self.depth + 1, tag: None, ..self.clone() }
    }
}

/// Two places with the same key share a type.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Key(Vec<NodeId>, Types, Vec<NodeId>, Option<String>);

/// A definition that has its name but no body yet. Bodies are made from a queue, so recursion is
/// only a reference to a definition.
enum Unfinished<'m> {
    Struct(Merged<'m>),
    Union(Vec<Alternative<'m>>),
}

struct Planner<'m> {
    model: &'m Model,
    tables: &'m Tables,
    plan: Plan,
    known: HashMap<Key, Type>,
    unfinished: VecDeque<(usize, Place, Unfinished<'m>)>,
}

pub fn plan(model: &Model, capabilities: &[Checked], tables: &Tables) -> Plan {
    let (modules, homes) = Modules::for_ids(capabilities.iter().map(|capability| capability.id.as_str()));
    let plan = Plan { modules, definitions: Vec::new(), capabilities: Vec::new() };
    let mut planner = Planner { model, tables, plan, known: HashMap::new(), unfinished: VecDeque::new() };
    for (capability, module) in capabilities.iter().zip(homes) {
        let [input, output] = [("Input", capability.input), ("Output", capability.output)]
            .map(|(name, root)| planner.root(name, root, module));
        planner.plan.capabilities.push(CapabilityTypes { module, input, output });
    }
    duplicates::merge(&mut planner.plan);
    sizes::settle(&mut planner.plan);
    planner.plan
}

impl<'m> Planner<'m> {
    fn root(&mut self, name: &str, root: NodeId, module: ModuleId) -> Type {
        let place = Place {
            name: name.to_owned(),
            parent: name.to_owned(),
            module,
            depth: 0,
            shadows: Vec::new(),
            tag: None,
        };
        let ty = self.type_of(&self.model.merge(&[root]), &place);
        while let Some((definition, place, unfinished)) = self.unfinished.pop_front() {
            self.plan.definitions[definition].body = match unfinished {
                Unfinished::Struct(object) => self.struct_body(&object, &place),
                Unfinished::Union(alternatives) => self.union_body(alternatives, &place),
            };
        }
        ty
    }

    fn type_of(&mut self, merged: &Merged<'m>, place: &Place) -> Type {
        if let Some(scalar) = plain_scalar(merged) {
            return scalar;
        }
        let essence = merged.essence();
        // A shadow adds nothing to a schema that it only leads back to.
        let shadows = place
            .shadows
            .iter()
            .copied()
            .filter(|shadow| self.model.merge(&[*shadow]).essence() != essence)
            .collect();
        let place = &Place { shadows, ..place.clone() };
        // An empty root is a tool without arguments, but the same schema elsewhere is a free-form object.
        let role = if place.depth == 0 && merged.is_free_form(false) {
            Some(String::new())
        } else {
            place.tag.clone()
        };
        let key = Key(essence, merged.types, place.shadows.clone(), role);
        if let Some(known) = self.known.get(&key) {
            return known.clone();
        }
        if place.depth > MAX_DEPTH || self.known.len() > 1000 + DEFINITIONS_PER_NODE * self.model.nodes.len()
        {
            return Type::Any;
        }
        // What a list or a map holds of itself has no name to refer to.
        self.known.insert(key.clone(), Type::Any);
        let ty = self.new_type(merged, place);
        self.known.insert(key, ty.clone());
        ty
    }

    fn new_type(&mut self, merged: &Merged<'m>, place: &Place) -> Type {
        let Some(mut alternatives) = merged
            .alternatives(Merged::is_untyped)
            .filter(|all| !all.iter().any(|one| one.merged.types == Types::ALL))
        else {
            return Type::Any;
        };
        if merged.types == Types::ALL
            && alternatives.iter().all(|alternative| alternative.branches.is_empty())
        {
            return Type::Any;
        }
        let count = alternatives.len();
        alternatives.retain(|alternative| alternative.merged.types != Types::NULL);
        let is_nullable = alternatives.len() < count;
        // A nullable root is an alias, which takes the root's name for itself.
        let renamed = (is_nullable && place.depth == 0)
            .then(|| place.inner(format!("{}Value", place.name), place.shadows.clone()));
        let place = renamed.as_ref().unwrap_or(place);
        let ty = match &alternatives[..] {
            [] => return if is_nullable { Type::Null } else { Type::Any },
            [only] if count == 1 && only.branches.is_empty() => self.single_type(&only.merged, place),
            [only] => self.type_of(
                &only.merged,
                &Place { name: self.own_name(merged).unwrap_or_else(|| place.name.clone()), ..place.clone() },
            ),
            _ if unions::kinds(&alternatives).len() == 1
                && !alternatives[0].merged.types.overlaps(Types::ARRAY | Types::OBJECT) =>
            {
                self.scalar_type(merged, &alternatives, place)
            }
            _ => self.define(merged, place, Unfinished::Union(alternatives)),
        };
        if is_nullable && ty != Type::Any { Type::Nullable(Box::new(ty)) } else { ty }
    }

    /// The type of a schema that has one JSON type and no union left.
    fn single_type(&mut self, merged: &Merged<'m>, place: &Place) -> Type {
        match merged.types {
            Types::ARRAY => self.array_type(merged, place),
            Types::OBJECT if merged.values().is_some() && merged.properties().is_empty() => {
                Type::Map(Box::new(Type::Any))
            }
            Types::OBJECT if merged.is_free_form(place.depth == 0) && merged.required().is_empty() => {
                Type::Map(Box::new(Type::Any))
            }
            Types::OBJECT => match merged.others() {
                Others::Like(schemas) if merged.properties().is_empty() => {
                    Type::Map(Box::new(self.element_type(&schemas, merged, place, "Value")))
                }
                _ => self.define(merged, place, Unfinished::Struct(merged.clone())),
            },
            _ => self.scalar_type(
                merged,
                &[Alternative { merged: merged.clone(), branches: Vec::new() }],
                place,
            ),
        }
    }

    fn array_type(&mut self, array: &Merged<'m>, place: &Place) -> Type {
        let rest = array.applied(Applicator::Items);
        let Some(leading) = array.prefix_items() else {
            return Type::List(Box::new(self.element_type(&rest, array, place, "Item")));
        };
        let length = leading.len() as u32;
        let ends_there = |id: &NodeId| {
            self.model[*id].applied(Applicator::Items).is_some_and(|rest| self.model[rest].is_never())
                && self.model.merge(&[*id]).prefix_items() == Some(leading)
        };
        let is_bounded = array.count(Count::MaxItems).is_some_and(|max| max <= length)
            || array.members.iter().any(ends_there);
        let items: Vec<_> =
            leading.iter().map(|item| self.element_type(&[*item], array, place, "Item")).collect();
        match &items[..] {
            [_, _, ..] if is_bounded && length <= 6 && array.count(Count::MinItems) == Some(length) => {
                Type::Tuple(items)
            }
            [first, others @ ..] if is_bounded && others.iter().all(|other| other == first) => {
                Type::List(Box::new(first.clone()))
            }
            _ => Type::List(Box::new(Type::Any)),
        }
    }

    /// The type of the items or of the undeclared members of `container`.
    fn element_type(
        &mut self,
        schemas: &[NodeId],
        container: &Merged<'m>,
        place: &Place,
        suffix: &str,
    ) -> Type {
        let conditional = self.model.reachable(
            &[container.conditionals(), place.shadows.clone()].concat(),
            crate::schema::Node::in_place_children,
        );
        let inside = |keyword: &&Keyword| !keyword.applies_in_place();
        let mut shadows: Vec<_> = conditional
            .iter()
            .flat_map(|id| &self.model[*id].keywords)
            .filter(inside)
            .flat_map(Keyword::children)
            .collect();
        shadows
            .extend(container.applied(Applicator::Contains).into_iter().chain(container.pattern_schemas()));
        let name = names::element(&self.own_name(container).unwrap_or_else(|| place.name.clone()), suffix);
        self.type_of(&self.model.merge(schemas), &place.inner(name, self.telling(shadows)))
    }

    /// Those of `shadows` that could mention a property.
    fn telling(&self, mut shadows: Vec<NodeId>) -> Vec<NodeId> {
        let goes_inside =
            |keyword: &Keyword| !keyword.children().is_empty() || !keyword.mentions().is_empty();
        shadows.retain(|shadow| {
            self.model[*shadow].types.overlaps(Types::OBJECT | Types::ARRAY)
                && (self.model[*shadow].types == Types::OBJECT
                    || self.model[*shadow].keywords.iter().any(goes_inside))
        });
        shadows.sort_unstable();
        shadows.dedup();
        shadows
    }

    /// The name of the definition that says all there is to say about `merged`.
    fn own_name(&self, merged: &Merged<'m>) -> Option<String> {
        self.definition_of(merged).and_then(|id| self.model[id].name.as_deref()).map(names::pascal)
    }

    fn definition_of(&self, merged: &Merged<'m>) -> Option<NodeId> {
        let covers = |id: &NodeId| {
            let members = self.model.merge(&[*id]).members;
            merged.essence().iter().all(|member| members.contains(member))
        };
        merged.members.iter().copied().filter(|id| self.model[*id].name.is_some()).find(covers)
    }

    /// Names a new type, and gives the place of its contents.
    fn declare(&mut self, merged: &Merged<'m>, place: &Place, body: Body) -> (usize, Place) {
        let definition = self.definition_of(merged);
        let shared_file = definition.map(|id| &self.model[id].spot.file).filter(|file| file.format.is_none());
        let module =
            shared_file.map_or(place.module, |file| self.plan.modules.of_shared_file(&file.relative));
        let is_root = place.depth == 0 && module == place.module;
        let natural_name = if is_root {
            place.parent.clone()
        } else {
            self.own_name(merged).unwrap_or_else(|| place.name.clone())
        };
        let parent = if module == place.module { &place.parent } else { "" };
        let name = if is_root {
            natural_name.clone()
        } else {
            self.plan.modules.claim_type_name(module, &natural_name, parent)
        };
        // No other type may be merged into the one that has a root's name.
        let natural_name = if is_root { format!("{name} itself") } else { natural_name };
        let doc = definition.map_or(merged.description(), |id| self.model.merge(&[id]).description());
        self.plan.definitions.push(Definition {
            module,
            name: name.clone(),
            natural_name,
            doc: doc.map(str::to_owned),
            body,
        });
        (self.plan.definitions.len() - 1, Place { parent: name, module, ..place.clone() })
    }

    fn define(&mut self, merged: &Merged<'m>, place: &Place, unfinished: Unfinished<'m>) -> Type {
        let (definition, place) = self.declare(merged, place, Body::Strings(Vec::new()));
        self.unfinished.push_back((definition, place, unfinished));
        Type::Named(definition)
    }
}

/// The type of a scalar with no union or enum, which is most of them.
fn plain_scalar(merged: &Merged<'_>) -> Option<Type> {
    if merged
        .each_keyword()
        .any(|keyword| matches!(keyword, Keyword::Combine(..)) || keyword.values().is_some())
    {
        return None;
    }
    match merged.types {
        Types::STRING => Some(Type::String),
        Types::BOOLEAN => Some(Type::Bool),
        Types::NUMBER => Some(Type::Float),
        Types::INTEGER => Some(integer_type(&[merged])),
        _ => None,
    }
}

/// `u64` where no alternative admits a negative value and one asks for more than `i64` holds.
fn integer_type(alternatives: &[&Merged<'_>]) -> Type {
    let limits = |merged: &Merged<'_>, bounds: [Bound; 2]| -> Vec<Number> {
        let stated = merged.each_keyword().filter_map(|keyword| match keyword {
            Keyword::Bound(bound, limit) if bounds.contains(bound) => Some(*limit),
            _ => None,
        });
        let values = merged.values().unwrap_or_default().into_iter().filter_map(|value| value.as_number());
        stated.chain(if bounds[0] == Bound::AtLeast { values.min() } else { values.max() }).collect()
    };
    let is_natural = |merged: &&Merged<'_>| {
        limits(merged, [Bound::AtLeast, Bound::Above]).iter().any(|min| *min >= Number::Signed(0))
    };
    let is_large = |merged: &&Merged<'_>| {
        let is_unsigned_format = merged
            .each_keyword()
            .any(|keyword| matches!(keyword, Keyword::Format(format) if format == "uint64"));
        let limit = limits(merged, [Bound::AtMost, Bound::Below])
            .into_iter()
            .min()
            .or_else(|| limits(merged, [Bound::AtLeast, Bound::Above]).into_iter().max());
        is_unsigned_format || limit.is_some_and(|limit| limit > Number::Signed(i64::MAX))
    };
    if alternatives.iter().all(is_natural) && alternatives.iter().any(is_large) {
        Type::Unsigned
    } else {
        Type::Signed
    }
}

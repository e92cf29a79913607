//! The walk over a schema that gives each part of it a type.

use std::collections::{BTreeMap, HashMap, VecDeque};

use aicf_core::json::Types;

use super::scalars::plain_scalar;
use super::{Body, Definition, ModuleId, Modules, Plan, Type};
use crate::manifest::options::UnknownArguments;
use crate::names;
use crate::resolve::{HostTypes, Resolved};
use crate::schema::{Alternative, Applicator, Count, Keyword, Merged, Model, Node, NodeId, Others};
use crate::tables::TableBuilder;

/// rustc gives up on types that nest much deeper.
const MAX_DEPTH: usize = 24;
/// Combinators can multiply the types that one schema needs, so the total is limited to about this many for
/// each node of the model. Past the limit, values become `serde_json::Value`.
const DEFINITIONS_PER_NODE: usize = 4;

/// What a schema is the root of.
pub(super) enum Root {
    /// An input or an output, which has this name whatever its schema is called.
    Fixed(&'static str),
    /// The arguments that a shared policy names.
    PolicyInput,
    /// A fact or an attribute, whose type has this name unless its schema has one.
    Fact(String),
}

/// The surroundings of a value that affect its Rust type or that type's name.
#[derive(Clone, Default)]
pub(super) struct Site {
    /// The name for a new struct or enum, if the value needs one.
    pub name: String,
    /// The name of the enclosing type. It is the prefix if `name` is taken: `Address` becomes `OrderAddress`.
    pub parent: String,
    pub module: ModuleId,
    pub depth: usize,
    /// Schemas that apply to the value under some condition, such as a `then`. Each property that they
    /// declare gets a field.
    pub conditions: Vec<NodeId>,
    /// The schemas that the other branches of an enclosing untagged union give this same value. The value may
    /// match those too, so the properties that they declare are kept in the struct's `extra` map.
    pub rivals: Vec<NodeId>,
    /// The other branches of the tagged union that the value is a variant of. They never apply to the value,
    /// but the properties that they declare are kept in `extra` too.
    pub siblings: Vec<NodeId>,
    /// The property, such as `kind`, that tells the value from the other variants of its union.
    pub tag: Option<String>,
    /// Set for a shared policy's arguments, which come from several capabilities whose defaults can differ.
    pub ignores_defaults: bool,
}

impl Site {
    /// The site of a part of this value.
    pub fn inner(&self, name: String) -> Self {
        let Self { module, ignores_defaults, .. } = *self;
        Self {
            name,
            parent: self.parent.clone(),
            module,
            depth: self.depth + 1,
            ignores_defaults,
            ..Self::default()
        }
    }
}

/// Two values with the same key share one Rust type.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    schemas: Vec<NodeId>,
    types: Types,
    /// The conditions, the rivals and the siblings.
    neighbours: [Vec<NodeId>; 3],
    tag: Option<String>,
    /// `properties: {}` at the root is a tool without arguments, but elsewhere it is a free-form object.
    is_empty_root: bool,
    ignores_defaults: bool,
}

/// A definition that has its name but no body yet. Bodies are made from a queue, so recursion is
/// only a reference to a definition.
enum Unfinished<'m> {
    Struct(Merged<'m>),
    Union(Vec<Alternative<'m>>),
}

pub(super) struct Planner<'m> {
    pub model: &'m Model,
    pub tables: &'m TableBuilder,
    pub host_types: &'m HostTypes,
    pub plan: Plan,
    /// For each schema, whether some capability's input leads to it.
    pub in_arguments: Vec<bool>,
    pub keeps_unknown_members: bool,
    known: HashMap<Key, Type>,
    unfinished: VecDeque<(usize, Site, Unfinished<'m>)>,
}

impl<'m> Planner<'m> {
    pub fn new(bundle: &'m Resolved, tables: &'m TableBuilder) -> Self {
        let model = &bundle.schemas;
        let (modules, capability_modules) =
            Modules::for_ids(bundle.capabilities.iter().map(|capability| capability.id.as_str()));
        let inputs: Vec<_> = bundle.capabilities.iter().map(|capability| capability.input).collect();
        let mut in_arguments = vec![false; model.nodes.len()];
        model.reachable(&inputs, Node::children).into_iter().for_each(|id| in_arguments[id] = true);
        Self {
            model,
            tables,
            host_types: &bundle.host_types,
            plan: Plan {
                aliases: Vec::new(),
                modules,
                definitions: Vec::new(),
                roots: BTreeMap::new(),
                capability_modules,
                policy_modules: Vec::new(),
                caller_module: None,
            },
            in_arguments,
            keeps_unknown_members: bundle.options.unknown_arguments == UnknownArguments::Keep,
            known: HashMap::new(),
            unfinished: VecDeque::new(),
        }
    }

    pub fn add_root(&mut self, schema: NodeId, module: ModuleId, root: Root) {
        let named =
            |name: &str| Site { name: name.to_owned(), parent: name.to_owned(), module, ..Site::default() };
        let site = match root {
            Root::Fixed(name) => named(name),
            Root::PolicyInput => Site { ignores_defaults: true, ..named("Input") },
            Root::Fact(name) => named("Facts").inner(name),
        };
        let ty = self.type_of(&self.model.merge(&[schema]), &site);
        self.plan.roots.insert(schema, ty);
        while let Some((definition, site, unfinished)) = self.unfinished.pop_front() {
            self.plan.definitions[definition].body = match unfinished {
                Unfinished::Struct(object) => self.struct_body(&object, &site),
                Unfinished::Union(alternatives) => self.union_body(alternatives, &site),
            };
        }
    }

    pub fn type_of(&mut self, merged: &Merged<'m>, site: &Site) -> Type {
        let generated = self.generated_type(merged, site);
        self.hosted(merged, generated)
    }

    fn generated_type(&mut self, merged: &Merged<'m>, site: &Site) -> Type {
        if let Some(scalar) = plain_scalar(merged) {
            return scalar;
        }
        let schemas = merged.constraining_members();
        // A condition or a rival that is only a reference to this same schema declares nothing new.
        let others = |ids: &[NodeId]| -> Vec<_> {
            ids.iter()
                .copied()
                .filter(|id| self.model.merge(&[*id]).constraining_members() != schemas)
                .collect()
        };
        let site =
            &Site { conditions: others(&site.conditions), rivals: others(&site.rivals), ..site.clone() };
        let key = Key {
            schemas,
            types: merged.types,
            neighbours: [site.conditions.clone(), site.rivals.clone(), site.siblings.clone()],
            tag: site.tag.clone(),
            is_empty_root: site.depth == 0 && merged.is_free_form(false),
            ignores_defaults: site.ignores_defaults,
        };
        if let Some(known) = self.known.get(&key) {
            return known.clone();
        }
        if site.depth > MAX_DEPTH || self.known.len() > 1000 + DEFINITIONS_PER_NODE * self.model.nodes.len() {
            return Type::Any;
        }
        // The placeholder ends recursion. A list whose items are that same list would be an endless
        // `Vec<Vec<..>>`, so its items become `serde_json::Value`.
        self.known.insert(key.clone(), Type::Any);
        let ty = self.new_type(merged, site);
        self.known.insert(key, ty.clone());
        ty
    }

    fn new_type(&mut self, merged: &Merged<'m>, site: &Site) -> Type {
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
        // A nullable root becomes `type Input = Option<InputValue>`, so the inner type needs another name.
        let renamed = (is_nullable && site.depth == 0).then(|| Site {
            name: format!("{}Value", site.name),
            depth: 1,
            ..site.clone()
        });
        let site = renamed.as_ref().unwrap_or(site);
        let ty = match &alternatives[..] {
            [] => return if is_nullable { Type::Null } else { Type::Any },
            [only] if count == 1 && only.branches.is_empty() => self.single_type(&only.merged, site),
            [only] => self.type_of(
                &only.merged,
                &Site { name: self.own_name(merged).unwrap_or_else(|| site.name.clone()), ..site.clone() },
            ),
            _ if Alternative::by_kind(&alternatives).len() == 1
                && !alternatives[0].merged.types.overlaps(Types::ARRAY | Types::OBJECT) =>
            {
                self.scalar_type(merged, &alternatives, site)
            }
            _ => self.define(merged, site, Unfinished::Union(alternatives)),
        };
        if is_nullable && ty != Type::Any { Type::Nullable(Box::new(ty)) } else { ty }
    }

    /// The type of a schema that has one JSON type and no union left.
    fn single_type(&mut self, merged: &Merged<'m>, site: &Site) -> Type {
        match merged.types {
            Types::ARRAY => self.array_type(merged, site),
            Types::OBJECT if merged.values().is_some() && merged.properties().is_empty() => {
                Type::Map(Box::new(Type::Any))
            }
            Types::OBJECT if merged.is_free_form(site.depth == 0) && merged.required().is_empty() => {
                Type::Map(Box::new(Type::Any))
            }
            Types::OBJECT => match merged.others() {
                Others::Like(schemas) if merged.properties().is_empty() => {
                    Type::Map(Box::new(self.element_type(&schemas, merged, site, "Value")))
                }
                _ => self.define(merged, site, Unfinished::Struct(merged.clone())),
            },
            _ => self.scalar_type(
                merged,
                &[Alternative { merged: merged.clone(), branches: Vec::new() }],
                site,
            ),
        }
    }

    fn array_type(&mut self, array: &Merged<'m>, site: &Site) -> Type {
        let rest = array.applied(Applicator::Items);
        let Some(leading) = array.prefix_items() else {
            return Type::List(Box::new(self.element_type(&rest, array, site, "Item")));
        };
        let length = leading.len() as u32;
        let ends_there = |id: &NodeId| {
            self.model[*id].applied(Applicator::Items).is_some_and(|rest| self.model[rest].is_never())
                && self.model.merge(&[*id]).prefix_items() == Some(leading)
        };
        let is_bounded = array.count(Count::MaxItems).is_some_and(|max| max <= length)
            || array.members.iter().any(ends_there);
        let items: Vec<_> =
            leading.iter().map(|item| self.element_type(&[*item], array, site, "Item")).collect();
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
    pub fn element_type(
        &mut self,
        schemas: &[NodeId],
        container: &Merged<'m>,
        site: &Site,
        suffix: &str,
    ) -> Type {
        let inside = |outer: &[NodeId]| -> Vec<_> {
            let keywords = self
                .model
                .reachable(outer, Node::in_place_children)
                .into_iter()
                .flat_map(|id| &self.model[id].keywords);
            keywords.filter(|keyword| !keyword.applies_in_place()).flat_map(Keyword::children).collect()
        };
        let mut conditions = inside(&[container.conditionals(), site.conditions.clone()].concat());
        conditions
            .extend(container.applied(Applicator::Contains).into_iter().chain(container.pattern_schemas()));
        let name = names::element(&self.own_name(container).unwrap_or_else(|| site.name.clone()), suffix);
        let inner = Site {
            conditions: self.naming_properties(conditions),
            rivals: self.naming_properties(inside(&site.rivals)),
            ..site.inner(name)
        };
        self.type_of(&self.model.merge(schemas), &inner)
    }

    /// Those of `schemas` that could declare a property, each once.
    pub fn naming_properties(&self, mut schemas: Vec<NodeId>) -> Vec<NodeId> {
        let goes_inside =
            |keyword: &Keyword| !keyword.children().is_empty() || !keyword.mentions().is_empty();
        schemas.retain(|id| {
            self.model[*id].types.overlaps(Types::OBJECT | Types::ARRAY)
                && (self.model[*id].types == Types::OBJECT
                    || self.model[*id].keywords.iter().any(goes_inside))
        });
        schemas.sort_unstable();
        schemas.dedup();
        schemas
    }

    /// The type name from the named schema that holds every constraint of `merged`: `Money` for a bare `$ref`
    /// to `#/$defs/money`.
    pub fn own_name(&self, merged: &Merged<'m>) -> Option<String> {
        self.definition_of(merged).and_then(|id| self.model[id].name.as_deref()).map(names::pascal)
    }

    pub fn definition_of(&self, merged: &Merged<'m>) -> Option<NodeId> {
        merged.defining_member(|id| self.model[id].name.is_some())
    }

    /// Adds a named type to the plan. Returns its position, and the `Site` for its fields or variants.
    pub fn declare(&mut self, merged: &Merged<'m>, site: &Site, body: Body) -> (usize, Site) {
        let definition = self.definition_of(merged);
        let shared_file = definition.map(|id| &self.model[id].spot.file).filter(|file| file.format.is_none());
        let module = shared_file.map_or(site.module, |file| self.plan.modules.of_shared_file(&file.relative));
        let is_root = site.depth == 0 && module == site.module;
        let natural_name = if is_root {
            site.parent.clone()
        } else {
            self.own_name(merged).unwrap_or_else(|| site.name.clone())
        };
        let parent = if module == site.module { &site.parent } else { "" };
        let name = if is_root {
            natural_name.clone()
        } else {
            self.plan.modules.claim_type_name(module, &natural_name, parent)
        };
        let natural_name = (!is_root).then_some(natural_name);
        let doc = definition.map_or(merged.description(), |id| self.model.merge(&[id]).description());
        self.plan.definitions.push(Definition {
            module,
            name: name.clone(),
            natural_name,
            doc: doc.map(str::to_owned),
            body,
            size: 0,
        });
        (self.plan.definitions.len() - 1, Site { parent: name, module, ..site.clone() })
    }

    fn define(&mut self, merged: &Merged<'m>, site: &Site, unfinished: Unfinished<'m>) -> Type {
        let (definition, site) = self.declare(merged, site, Body::default());
        self.unfinished.push_back((definition, site, unfinished));
        Type::Named(definition)
    }
}

//! Having the `typify` crate work out the Rust type of every field and variant, with the boxes that recursion
//! needs.
//!
//! typify gets all the planned types at once, each under a stand-in name such as `AicfPlanned12`. The host's
//! own types come as typify's replacements, or as its conversions where a `format` stands for them. typify
//! does not get the authors' schemas: given those, it merges null with absent, merges types that share a
//! title, and panics on awkward names.

use std::collections::{BTreeMap, HashMap, HashSet};

use aicf_core::text::sha256;
use heck::{ToPascalCase, ToSnakeCase};
use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use typify::{TypeDetails, TypeEnumVariant, TypeId, TypeSpace, TypeSpaceSettings};
use typify_schema::schema::{
    ArrayValidation, InstanceType, ObjectValidation, Schema, SchemaObject, SingleOrVec, SubschemaValidation,
};

use super::failure::Failure;
use super::held::Held;
use super::paths::relative_path;
use crate::lower::types::{Body, ModuleId, Modules, Plan, Type};
use crate::names::is_keyword;

/// How every stand-in name starts. The position of the type's definition follows.
const PLANNED: &str = "AicfPlanned";

/// The planned types, as typify has resolved them.
pub(super) struct Declarations<'p> {
    plan: &'p Plan,
    shapes: Shapes,
    space: TypeSpace,
    /// The module that is being written. The paths of other types start from it.
    pub module: ModuleId,
}

impl<'p> Declarations<'p> {
    pub fn new(plan: &'p Plan) -> Result<Self, Failure> {
        let mut shapes = Shapes::default();
        // typify boxes the step that closes a cycle, so this order decides where each `Box` goes.
        let mut positions: Vec<_> = (0..plan.definitions.len()).collect();
        positions.sort_by_key(|position| plan.definitions[*position].module);
        let mut definitions: Vec<_> = positions
            .into_iter()
            .map(|position| {
                (format!("{PLANNED}{position}"), shapes.of_body(&plan.definitions[position].body))
            })
            .collect();
        // `Shapes::of` records the replacements that a type needs. All must be known before the `TypeSpace`
        // is made, even one that only a root or an alias uses.
        for ty in plan.roots.values().chain(plan.aliases.iter().map(|alias| &alias.ty)) {
            shapes.of(ty);
        }

        let mut settings = TypeSpaceSettings::default();
        settings.with_map_type("::std::collections::BTreeMap");
        for (key, path) in &shapes.replacements {
            settings.with_replacement(key, path, [].into_iter());
            definitions.push((key.clone(), Schema::Bool(true)));
        }
        for (format, path) in &shapes.conversions {
            settings.with_conversion(formatted(InstanceType::String, format), path, [].into_iter());
        }
        let mut space = TypeSpace::new(&settings);
        space.add_ref_types(definitions)?;
        Ok(Self { plan, shapes, space, module: Modules::ROOT })
    }

    pub fn rust_type(&mut self, ty: &Type) -> Result<Held, Failure> {
        let id = self.space.add_type(&self.shapes.of(ty))?;
        self.held(&id)
    }

    fn held(&self, id: &TypeId) -> Result<Held, Failure> {
        let ty = self.space.get_type(id)?;
        let inside = |id, wrapper| Ok::<_, Failure>(self.held(&id)?.inside(&wrapper).codec);
        let codec = match ty.details() {
            _ if self.shapes.host_paths.is_empty() => None,
            TypeDetails::Builtin(path) => {
                self.shapes.host_paths.contains(path).then(|| quote!(__aicf::BySerde))
            }
            TypeDetails::Option(inner) => inside(inner, quote!(::std::option::Option))?,
            TypeDetails::Vec(item) => inside(item, quote!(::std::vec::Vec))?,
            TypeDetails::Box(inner) => inside(inner, quote!(::std::boxed::Box))?,
            TypeDetails::Map(_, value) => inside(value, quote!(__aicf::MapOf))?,
            TypeDetails::Tuple(items) => self.tuple(&items.collect::<Vec<_>>())?.codec,
            _ => None,
        };
        Ok(Held { ty: self.with_real_paths(ty.ident()), codec })
    }

    /// Turns `Vec<AicfPlanned12>` into `Vec<super::shared::Address>`.
    fn with_real_paths(&self, tokens: TokenStream) -> TokenStream {
        let plan = self.plan;
        let planned = |name: String| plan.definitions.get(name.strip_prefix(PLANNED)?.parse::<usize>().ok()?);
        let rewrite = |token: TokenTree| match &token {
            TokenTree::Group(group) => {
                Group::new(group.delimiter(), self.with_real_paths(group.stream())).into_token_stream()
            }
            TokenTree::Ident(name) => match planned(name.to_string()) {
                Some(definition) => relative_path(plan, self.module, definition.module, &definition.name),
                None => token.into(),
            },
            _ => token.into(),
        };
        tokens.into_iter().map(rewrite).collect()
    }

    fn tuple(&self, ids: &[TypeId]) -> Result<Held, Failure> {
        let items = ids.iter().map(|id| self.held(id)).collect::<Result<Vec<_>, _>>()?;
        let codecs = items.iter().map(Held::codec_or_direct);
        let codec = items.iter().any(|item| item.codec.is_some()).then(|| quote!((#(#codecs),*)));
        Ok(Held { ty: quote!((#(#items),*)), codec })
    }
    /// The type of each field of a struct and of its other members, or of each variant of a union.
    pub fn member_types(&mut self, position: usize) -> Result<Vec<Held>, Failure> {
        let definition = &self.plan.definitions[position];
        let id = self.space.add_type(&self.shapes.of(&Type::Named(position)))?;
        let undeclared = || format!("typify did not declare `{}` as planned", definition.name).into();
        match self.space.get_type(&id)?.details() {
            TypeDetails::Struct(declared) => {
                let types: HashMap<_, _> = declared.properties().collect();
                let keys = struct_members(&definition.body).into_iter().map(|(key, _)| key);
                keys.map(|key| self.held(types.get(key.as_str()).ok_or_else(undeclared)?)).collect()
            }
            TypeDetails::Enum(declared) => declared
                .variants()
                .map(|(_, variant)| match variant {
                    TypeEnumVariant::Tuple(ids) if ids.len() == 1 => self.held(&ids[0]),
                    // typify writes `Variant(A, B)`, but the runtime decodes one value into a variant, so it
                    // must be `Variant((A, B))`.
                    TypeEnumVariant::Tuple(ids) => self.tuple(&ids),
                    _ => Err(undeclared()),
                })
                .collect(),
            _ => Err(undeclared()),
        }
    }
}

/// The name that typify is given, and the type, of each field and of the map of undeclared members. The
/// `Option` or `Maybe` around a field is added afterwards, since typify does not tell null from absent.
fn struct_members(body: &Body) -> Vec<(String, Type)> {
    let Body::Struct { fields, rest, .. } = body else { return Vec::new() };
    let rest = rest.field().map(|(name, ty)| (name, Type::Map(Box::new(ty.clone()))));
    let members =
        fields.iter().map(|field| (field.name.as_str(), field.ty.without_null().clone())).chain(rest);
    let keyed = |(position, (name, ty)): (usize, (&str, Type))| {
        let survives = name.to_snake_case() == name && !is_keyword(name) && !name.starts_with("aicf");
        (if survives { name.to_owned() } else { format!("aicf{position}") }, ty)
    };
    members.enumerate().map(keyed).collect()
}

/// Writes planned types as the schemas that typify reads.
#[derive(Default)]
struct Shapes {
    /// The Rust path of each existing type that typify must use and not declare, keyed by its stand-in name.
    replacements: BTreeMap<String, String>,
    /// The path of the host's type for each format.
    conversions: BTreeMap<String, String>,
    host_paths: HashSet<String>,
}

impl Shapes {
    fn of_body(&mut self, body: &Body) -> Schema {
        match body {
            // An enum of strings holds no other type, so to typify it is as good as an empty struct.
            Body::Strings(_) | Body::Struct { .. } => {
                closed_object(struct_members(body).into_iter().map(|(key, ty)| (key, self.of(&ty))))
            }
            Body::Union(variants) => {
                let branches = variants.iter().enumerate().map(|(position, variant)| {
                    closed_object([(format!("Variant{position}"), self.of(&variant.ty))])
                });
                one_of(branches.collect())
            }
        }
    }

    fn replaced(&mut self, key: String, path: impl FnOnce() -> String) -> SchemaObject {
        let reference = reference(&key);
        self.replacements.entry(key).or_insert_with(path);
        reference
    }

    fn of(&mut self, ty: &Type) -> Schema {
        Schema::Object(match ty {
            Type::Any => self.replaced("AicfValue".to_owned(), || "__aicf::Value".to_owned()),
            Type::Named(position) => reference(&format!("{PLANNED}{position}")),
            Type::Host(host, _) => {
                self.host_paths.insert(host.path.clone());
                match &host.format {
                    Some(format) => {
                        self.conversions.insert(format.clone(), host.path.clone());
                        formatted(InstanceType::String, format)
                    }
                    None => self
                        .replaced(format!("AicfHost{}", &sha256(&host.path)[..16]).to_pascal_case(), || {
                            host.path.clone()
                        }),
                }
            }
            Type::Null => of_type(InstanceType::Null),
            Type::Bool => of_type(InstanceType::Boolean),
            Type::String | Type::Uuid => of_type(InstanceType::String),
            Type::Signed => formatted(InstanceType::Integer, "int64"),
            Type::Unsigned => formatted(InstanceType::Integer, "uint64"),
            Type::Float => formatted(InstanceType::Number, "double"),
            Type::Nullable(inner) => return one_of(vec![self.of(inner), self.of(&Type::Null)]),
            Type::List(item) => array(SingleOrVec::Single(Box::new(self.of(item))), None),
            Type::Tuple(items) => array(
                SingleOrVec::Vec(items.iter().map(|item| self.of(item)).collect()),
                Some(items.len() as u32),
            ),
            Type::Map(value) => object(ObjectValidation {
                additional_properties: Some(Box::new(self.of(value))),
                ..Default::default()
            }),
        })
    }
}

fn reference(key: &str) -> SchemaObject {
    SchemaObject::new_ref(format!("#/definitions/{key}"))
}

fn of_type(instance_type: InstanceType) -> SchemaObject {
    SchemaObject { instance_type: Some(instance_type.into()), ..SchemaObject::default() }
}

fn formatted(instance_type: InstanceType, format: &str) -> SchemaObject {
    SchemaObject { format: Some(format.to_owned()), ..of_type(instance_type) }
}

fn array(items: SingleOrVec<Schema>, length: Option<u32>) -> SchemaObject {
    let array =
        ArrayValidation { items: Some(items), min_items: length, max_items: length, ..Default::default() };
    SchemaObject { array: Some(Box::new(array)), ..of_type(InstanceType::Array) }
}

fn object(object: ObjectValidation) -> SchemaObject {
    SchemaObject { object: Some(Box::new(object)), ..of_type(InstanceType::Object) }
}

fn closed_object(members: impl IntoIterator<Item = (String, Schema)>) -> Schema {
    let mut closed = ObjectValidation {
        properties: members.into_iter().collect(),
        additional_properties: Some(Box::new(false.into())),
        ..Default::default()
    };
    closed.required = closed.properties.keys().cloned().collect();
    object(closed).into()
}

fn one_of(branches: Vec<Schema>) -> Schema {
    let subschemas = SubschemaValidation { one_of: Some(branches), ..Default::default() };
    SchemaObject { subschemas: Some(Box::new(subschemas)), ..SchemaObject::default() }.into()
}

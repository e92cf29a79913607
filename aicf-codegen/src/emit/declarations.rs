//! Having typify declare the planned types.
//!
//! typify gets only their shapes, under placeholder names: given real schemas it merges null with
//! absent, merges types that share a title, and panics on awkward names. It writes each declaration,
//! with the Rust type of every field and the boxes that recursion needs.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use typify::{TypeSpace, TypeSpaceSettings};
use typify_schema::schema::{
    ArrayValidation, InstanceType, ObjectValidation, Schema, SchemaObject, SingleOrVec, SubschemaValidation,
};

use crate::lower::types::{Body, Plan, Type};

/// The placeholder for `serde_json::Value`.
pub(super) const ANY: &str = "Json";

/// What typify wrote, with placeholders: the definition at position `n` is `Tn`, and its fields and
/// variants sort in the plan's order.
pub(super) struct Declarations {
    /// For each definition of the plan.
    pub items: Vec<Option<syn::Item>>,
    /// For each capability, the types of its input and output.
    pub roots: Vec<[syn::Type; 2]>,
}

/// The definition that a placeholder stands for.
pub(super) fn definition_of(placeholder: &str) -> Option<usize> {
    placeholder.strip_prefix('T')?.parse().ok()
}

pub(super) fn declare(plan: &Plan) -> Result<Declarations, String> {
    let mut settings = TypeSpaceSettings::default();
    settings.with_map_type("::std::collections::BTreeMap").with_replacement(ANY, ANY, [].into_iter());
    let mut space = TypeSpace::new(&settings);
    let definitions = plan
        .definitions
        .iter()
        .enumerate()
        .map(|(position, definition)| (format!("T{position}"), body_shape(&definition.body)));
    space
        .add_ref_types(definitions.chain([(ANY.to_owned(), Schema::Bool(true))]))
        .map_err(|error| error.to_string())?;

    let mut root_type = |ty: &Type| {
        let tokens = space
            .add_type(&shape(ty))
            .and_then(|id| Ok(space.get_type(&id)?.ident()))
            .map_err(|error| error.to_string())?;
        syn::parse2(tokens).map_err(|error| error.to_string())
    };
    let roots = plan
        .capabilities
        .iter()
        .map(|types| Ok([root_type(&types.input)?, root_type(&types.output)?]))
        .collect::<Result<_, String>>()?;
    let mut items = vec![None; plan.definitions.len()];
    for (position, tokens) in bare_declarations(space.to_stream()) {
        items[position] = Some(syn::parse2(tokens).map_err(|error| error.to_string())?);
    }
    Ok(Declarations { items, roots })
}

/// Each `pub struct` and `pub enum`, without attributes. typify's impls are skipped unparsed: the
/// runtime's macros stand in for them, and cost a host less to compile.
fn bare_declarations(stream: TokenStream) -> Vec<(usize, TokenStream)> {
    let tokens: Vec<_> = stream.into_iter().collect();
    let declaration = |window: &[TokenTree]| match window {
        [_, TokenTree::Ident(keyword), TokenTree::Ident(name), TokenTree::Group(body)]
            if body.delimiter() == Delimiter::Brace && (keyword == "struct" || keyword == "enum") =>
        {
            Some((definition_of(&name.to_string())?, window.iter().cloned().collect()))
        }
        _ => None,
    };
    tokens.windows(4).filter_map(declaration).collect()
}

fn of_type(instance_type: InstanceType) -> SchemaObject {
    SchemaObject { instance_type: Some(instance_type.into()), ..SchemaObject::default() }
}

fn one_of(branches: Vec<Schema>) -> Schema {
    SchemaObject {
        subschemas: Some(Box::new(SubschemaValidation { one_of: Some(branches), ..Default::default() })),
        ..SchemaObject::default()
    }
    .into()
}

fn closed_object(members: impl Iterator<Item = (String, Schema)>) -> Schema {
    let mut object = ObjectValidation {
        properties: members.collect(),
        additional_properties: Some(Box::new(false.into())),
        ..Default::default()
    };
    object.required = object.properties.keys().cloned().collect();
    SchemaObject { object: Some(Box::new(object)), ..of_type(InstanceType::Object) }.into()
}

/// Every field is required and not null here: whether it is an `Option` or a `Maybe` is added afterwards.
fn body_shape(body: &Body) -> Schema {
    match body {
        Body::Struct { fields, rest, .. } => {
            let rest = rest.as_ref().map(|(_, ty)| Type::Map(Box::new(ty.clone())));
            let types = fields.iter().map(|field| field.ty.without_null()).chain(&rest);
            closed_object(types.enumerate().map(|(position, ty)| (format!("f{position:07}"), shape(ty))))
        }
        Body::Strings(variants) => SchemaObject {
            enum_values: Some((0..variants.len()).map(|position| format!("V{position}").into()).collect()),
            ..of_type(InstanceType::String)
        }
        .into(),
        Body::Union(variants) => one_of(
            variants
                .iter()
                .enumerate()
                .map(|(position, variant)| {
                    closed_object([(format!("V{position}"), shape(&variant.ty))].into_iter())
                })
                .collect(),
        ),
    }
}

fn shape(ty: &Type) -> Schema {
    let number = |instance_type, format: &str| SchemaObject {
        format: Some(format.to_owned()),
        ..of_type(instance_type)
    };
    let array = |items, length| SchemaObject {
        array: Some(Box::new(ArrayValidation {
            items: Some(items),
            min_items: length,
            max_items: length,
            ..Default::default()
        })),
        ..of_type(InstanceType::Array)
    };
    Schema::Object(match ty {
        Type::Any => SchemaObject::new_ref(format!("#/definitions/{ANY}")),
        Type::Named(position) => SchemaObject::new_ref(format!("#/definitions/T{position}")),
        Type::Null => of_type(InstanceType::Null),
        Type::Bool => of_type(InstanceType::Boolean),
        Type::String => of_type(InstanceType::String),
        Type::Signed => number(InstanceType::Integer, "int64"),
        Type::Unsigned => number(InstanceType::Integer, "uint64"),
        Type::Float => number(InstanceType::Number, "double"),
        Type::Nullable(inner) => return one_of(vec![shape(inner), shape(&Type::Null)]),
        Type::List(item) => array(SingleOrVec::Single(Box::new(shape(item))), None),
        Type::Tuple(items) => {
            array(SingleOrVec::Vec(items.iter().map(shape).collect()), Some(items.len() as u32))
        }
        Type::Map(value) => SchemaObject {
            object: Some(Box::new(ObjectValidation {
                additional_properties: Some(Box::new(shape(value))),
                ..Default::default()
            })),
            ..of_type(InstanceType::Object)
        },
    })
}

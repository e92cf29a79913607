//! Writing the planned structs and enums, with the macro calls that convert each to and from JSON.

use aicf_core::json::shown;
use aicf_core::tables::{Id, MAX_GROUP};
use aicf_core::text::backticked;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::docs::{doc, or_else};
use super::held::Held;
use super::paths::ident;
use crate::lower::types::{Body, Definition, Field, Presence, Rest, StringVariant, Type, Variant};

/// `types` has the Rust type of each field or variant.
pub(super) fn definition(
    definition: &Definition,
    derives: &TokenStream,
    types: Vec<Held>,
    layout: Id,
) -> TokenStream {
    let docs = doc(or_else(definition.doc.as_deref(), default_doc(definition)));
    let layout = Literal::u32_unsuffixed(layout);
    let item = match &definition.body {
        Body::Struct { fields, rest, .. } => structure(definition, fields, rest, types, &layout),
        Body::Strings(variants) => strings(definition, variants),
        Body::Union(variants) => union(definition, variants, types, &layout),
    };
    quote!(#docs #derives #item)
}

fn default_doc(definition: &Definition) -> &'static str {
    match (definition.name.as_str(), &definition.body) {
        ("Input", _) => "The arguments of a call.",
        ("Output", _) => "What the handler returns.",
        (_, Body::Struct { .. }) => "An object with these properties.",
        (_, Body::Strings(_)) => "One of a fixed set of strings.",
        (_, Body::Union(_)) => "A value that takes one of several forms.",
    }
}

fn structure(
    definition: &Definition,
    fields: &[Field],
    rest: &Rest,
    types: Vec<Held>,
    layout: &Literal,
) -> TokenStream {
    let name = ident(&definition.name);
    let mut types = types.into_iter();
    let held: Vec<_> = fields.iter().zip(types.by_ref()).map(|(field, ty)| field_type(field, ty)).collect();
    let declared = fields.iter().zip(&held).map(|(field, ty)| self::field(field, ty));
    let count = Literal::usize_unsuffixed(fields.len());
    let groups = field_groups(fields, &held);
    let rest_type: Vec<_> = types.collect();
    let rest_clause = rest_type.iter().map(Held::clause);
    let rest_name: Vec<_> = rest.field().map(|(name, _)| ident(name)).into_iter().collect();
    let rest_docs = doc(match rest {
        Rest::Overflow(_, Some(_)) => "The members that only other forms of this value declare.",
        _ => "The properties that have no field of their own.",
    });
    let default = definition.body.has_default().then(|| quote!(__aicf::impl_default!(#layout, #name);));
    quote! {
        pub struct #name { #(#declared,)* #(#rest_docs pub #rest_name: #rest_type,)* }
        __aicf::impl_struct!(#layout, #name, #count #(#groups)* #(, #rest_name #rest_clause)*);
        #default
    }
}

/// Splits the fields into groups of at most `MAX_GROUP`, each of which the runtime decodes together. A struct
/// with no fields gets one empty group.
fn field_groups(fields: &[Field], held: &[Held]) -> Vec<TokenStream> {
    if fields.is_empty() {
        return vec![quote!([])];
    }
    let group = |(fields, held): (&[Field], &[Held])| {
        let names = fields.iter().map(|field| ident(&field.name));
        let clauses = held.iter().map(Held::clause);
        quote!([#(#names #clauses),*])
    };
    fields.chunks(MAX_GROUP).zip(held.chunks(MAX_GROUP)).map(group).collect()
}

fn field(field: &Field, ty: &Held) -> TokenStream {
    let mut paragraphs = vec![or_else(field.doc.as_deref(), &presence_doc(field)).to_owned()];
    if !field.bounds.is_empty() {
        paragraphs.push(format!("Bounds: {}.", field.bounds.join(", ")));
    }
    if let Presence::Defaulted(value) = &field.presence {
        paragraphs.push(format!("If it is left out, it is {}.", shown(value.json())));
    } else if field.has_unfilled_default {
        paragraphs.push("Its default is not filled in.".to_owned());
    }
    let docs = doc(&paragraphs.join("\n\n"));
    let name = ident(&field.name);
    quote!(#docs pub #name: #ty)
}

/// The doc comment of a field whose schema has no description, such as "Required, and may be null."
fn presence_doc(field: &Field) -> String {
    let presence = match (&field.presence, &field.ty) {
        (Presence::Required, Type::Nullable(_)) => "Required, and may be null",
        (Presence::Required, _) => "Required",
        (Presence::ThreeState, _) => "Optional, and null is not the same as absent",
        (Presence::Optional | Presence::NullByDefault | Presence::Defaulted(_), _) => "Optional",
    };
    if field.name == field.wire_name {
        format!("{presence}.")
    } else {
        format!("{presence}. In JSON it is {}.", backticked(&field.wire_name))
    }
}

fn field_type(field: &Field, present: Held) -> Held {
    let present = present.boxed_if(field.is_boxed);
    match (&field.presence, &field.ty) {
        (Presence::ThreeState, _) => present.inside(&quote!(__aicf::Maybe)),
        (Presence::Optional | Presence::NullByDefault, _) | (_, Type::Nullable(_)) => {
            present.inside(&quote!(::std::option::Option))
        }
        _ => present,
    }
}

fn strings(definition: &Definition, variants: &[StringVariant]) -> TokenStream {
    let name = ident(&definition.name);
    let names: Vec<_> = variants.iter().map(|variant| ident(&variant.name)).collect();
    let docs = variants
        .iter()
        .map(|variant| doc(or_else(variant.doc.as_deref(), &format!("{}.", backticked(&variant.value)))));
    let values = variants.iter().map(|variant| &variant.value);
    quote! {
        pub enum #name { #(#docs #names),* }
        __aicf::impl_strings!(#name { #(#names = #values),* });
    }
}

fn union(definition: &Definition, variants: &[Variant], types: Vec<Held>, layout: &Literal) -> TokenStream {
    let name = ident(&definition.name);
    let names: Vec<_> = variants.iter().map(|variant| ident(&variant.name)).collect();
    let docs = variants
        .iter()
        .map(|variant| doc(or_else(variant.doc.as_deref(), &format!("The `{}` form.", variant.name))));

    let clauses = types.iter().map(Held::clause);
    let positions = (0..variants.len()).map(Literal::usize_unsuffixed);
    quote! {
        pub enum #name { #(#docs #names(#types)),* }
        __aicf::impl_union!(#layout, #name { #(#names = #positions #clauses),* });
    }
}

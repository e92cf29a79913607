//! Finishing what typify declared: real names and paths, optional fields, docs, derives and impls.

use aicf_runtime::__private::{Id, shown, ticked};
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Fields, Item, ItemEnum, ItemStruct, Path, PathSegment, parse_quote};

use super::declarations::{ANY, definition_of};
use super::docs::{doc, doc_or};
use super::ident;
use crate::lower::types::{Body, Definition, Field, ModuleId, Plan, Presence, Type};

const DERIVES: [&str; 3] = ["Clone", "Debug", "PartialEq"];
const UNIT_DERIVES: [&str; 8] = ["Clone", "Copy", "Debug", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash"];

/// What is the same for every type, parsed once.
pub(super) struct Finisher<'p> {
    plan: &'p Plan,
    derives: Attribute,
    unit_derives: Attribute,
    option: syn::Type,
    maybe: syn::Type,
    boxed: syn::Type,
}

/// A `derive` of `standard` and of those of `extra` that are not among them.
pub(super) fn derive(standard: &[&str], extra: &[String]) -> syn::Result<Attribute> {
    let extra = extra
        .iter()
        .map(String::as_str)
        .filter(|path| !standard.iter().any(|name| path.rsplit("::").next() == Some(name)));
    let paths =
        standard.iter().copied().chain(extra).map(syn::parse_str).collect::<syn::Result<Vec<Path>>>()?;
    Ok(parse_quote!(#[derive(#(#paths),*)]))
}

/// A call of one of the runtime's macros.
pub(super) fn invocation(name: &str, arguments: TokenStream) -> Item {
    let path = Path {
        leading_colon: None,
        segments: ["__aicf", name].into_iter().map(|name| PathSegment::from(ident(name))).collect(),
    };
    let mac = syn::Macro {
        path,
        bang_token: Default::default(),
        delimiter: syn::MacroDelimiter::Paren(Default::default()),
        tokens: arguments,
    };
    Item::Macro(syn::ItemMacro { attrs: Vec::new(), ident: None, mac, semi_token: Some(Default::default()) })
}

impl<'p> Finisher<'p> {
    pub fn new(plan: &'p Plan, extra_derives: &[String]) -> syn::Result<Self> {
        Ok(Self {
            plan,
            derives: derive(&DERIVES, extra_derives)?,
            unit_derives: derive(&UNIT_DERIVES, extra_derives)?,
            option: parse_quote!(::std::option::Option<()>),
            maybe: parse_quote!(__aicf::Maybe<()>),
            boxed: parse_quote!(::std::boxed::Box<()>),
        })
    }

    /// Replaces the placeholders in `ty` by paths that hold in `module`.
    pub fn resolve(&self, ty: &mut syn::Type, module: ModuleId) {
        Paths { plan: self.plan, module }.visit_type_mut(ty);
    }

    /// The finished declaration, and the items that make it convertible.
    pub fn finish(&self, declared: Item, definition: &Definition, layout: Id) -> Option<Vec<Item>> {
        let (name, layout) = (ident(&definition.name), Literal::u32_unsuffixed(layout));
        let mut attributes = doc_or(definition.doc.as_deref(), || default_doc(definition));
        attributes.push(if matches!(definition.body, Body::Strings(_)) {
            self.unit_derives.clone()
        } else {
            self.derives.clone()
        });
        Some(match (declared, &definition.body) {
            (Item::Struct(item), Body::Struct { fields, rest, .. }) => {
                let item = self.finish_struct(
                    ItemStruct { attrs: attributes, ident: name.clone(), ..item },
                    definition,
                    fields,
                    rest.as_ref(),
                );
                let (names, rest) =
                    (fields.iter().map(|field| ident(&field.name)), rest.iter().map(|(name, _)| ident(name)));
                let conversion =
                    invocation("impl_struct", quote!(CATALOG[#layout], #name { #(#names),* } #(, #rest)*));
                [Item::Struct(item), conversion]
                    .into_iter()
                    .chain(definition.body.has_default().then(|| invocation("impl_default", quote!(#name))))
                    .collect()
            }
            (Item::Enum(mut item), Body::Strings(variants)) => {
                for (declared, variant) in item.variants.iter_mut().zip(variants) {
                    declared.attrs =
                        doc_or(variant.doc.as_deref(), || format!("{}.", ticked(&variant.value)));
                    declared.ident = ident(&variant.name);
                }
                let (names, values) = (
                    variants.iter().map(|variant| ident(&variant.name)),
                    variants.iter().map(|variant| &variant.value),
                );
                let conversion = invocation("impl_strings", quote!(#name { #(#names = #values),* }));
                vec![Item::Enum(ItemEnum { attrs: attributes, ident: name, ..item }), conversion]
            }
            (Item::Enum(mut item), Body::Union(variants)) => {
                for (declared, variant) in item.variants.iter_mut().zip(variants) {
                    declared.attrs =
                        doc_or(variant.doc.as_deref(), || format!("The `{}` form.", variant.name));
                    declared.ident = ident(&variant.name);
                    // typify spreads a tuple over the variant, but the runtime decodes one value into it.
                    if let (Fields::Unnamed(spread), true) = (&declared.fields, declared.fields.len() > 1) {
                        declared.fields = Fields::Unnamed(parse_quote!((#spread)));
                    }
                    declared
                        .fields
                        .iter_mut()
                        .for_each(|field| self.resolve(&mut field.ty, definition.module));
                }
                let (names, positions) = (
                    variants.iter().map(|variant| ident(&variant.name)),
                    (0..variants.len()).map(Literal::usize_unsuffixed),
                );
                let conversion =
                    invocation("impl_union", quote!(CATALOG[#layout], #name { #(#names = #positions),* }));
                vec![Item::Enum(ItemEnum { attrs: attributes, ident: name, ..item }), conversion]
            }
            _ => return None,
        })
    }

    fn finish_struct(
        &self,
        mut item: ItemStruct,
        definition: &Definition,
        fields: &[Field],
        rest: Option<&(String, Type)>,
    ) -> ItemStruct {
        for (position, declared) in item.fields.iter_mut().enumerate() {
            self.resolve(&mut declared.ty, definition.module);
            let Some(field) = fields.get(position) else {
                declared.attrs = doc("The properties that have no field of their own.");
                declared.ident = rest.map(|(name, _)| ident(name));
                continue;
            };
            declared.attrs =
                doc_or(field.doc.as_deref(), || format!("The property {}.", ticked(&field.wire_name)));
            declared.ident = Some(ident(&field.name));
            if let Presence::Defaulted(value) = &field.presence {
                declared.attrs.extend(
                    doc(&format!(".\n\nIf it is left out, it is {}.", shown(value.json())))
                        .into_iter()
                        .skip(1),
                );
            }
            let presence = match (&field.presence, &field.ty) {
                (Presence::ThreeState, _) => Some(&self.maybe),
                (Presence::Optional | Presence::NullByDefault, _) | (_, Type::Nullable(_)) => {
                    Some(&self.option)
                }
                _ => None,
            };
            for wrapper in field.is_boxed.then_some(&self.boxed).into_iter().chain(presence) {
                let mut wrapped = wrapper.clone();
                Argument(&mut declared.ty).visit_type_mut(&mut wrapped);
                declared.ty = wrapped;
            }
        }
        item
    }
}

fn default_doc(definition: &Definition) -> String {
    match definition.name.as_str() {
        "Input" => "The arguments of a call.".to_owned(),
        "Output" => "What the handler returns.".to_owned(),
        _ => match definition.body {
            Body::Struct { .. } => "An object in the arguments or in the output.",
            Body::Strings(_) => "One of a fixed set of strings.",
            Body::Union(_) => "A value that takes one of several forms.",
        }
        .to_owned(),
    }
}

/// Puts a type in the place of a wrapper's type argument.
struct Argument<'t>(&'t mut syn::Type);

impl VisitMut for Argument<'_> {
    fn visit_generic_argument_mut(&mut self, argument: &mut syn::GenericArgument) {
        if let syn::GenericArgument::Type(ty) = argument {
            std::mem::swap(ty, self.0);
        }
    }
}

struct Paths<'p> {
    plan: &'p Plan,
    module: ModuleId,
}

impl VisitMut for Paths<'_> {
    fn visit_path_mut(&mut self, path: &mut Path) {
        let Some(placeholder) = path.get_ident().map(Ident::to_string) else {
            return visit_mut::visit_path_mut(self, path);
        };
        if placeholder == ANY {
            *path = parse_quote!(__aicf::Value);
        } else if let Some(definition) =
            definition_of(&placeholder).map(|position| &self.plan.definitions[position])
        {
            *path = relative_path(self.plan, self.module, definition.module, &definition.name);
        }
    }
}

/// The path from the module `from` to `name` in the module `to`. Generated code can be included
/// anywhere, so no path starts at the crate.
pub(super) fn relative_path(plan: &Plan, from: ModuleId, to: ModuleId, name: &str) -> Path {
    let (from, to) = (plan.modules.path(from), plan.modules.path(to));
    let common = from.iter().zip(&to).take_while(|(left, right)| left == right).count();
    let up = from[common..].iter().map(|_| Ident::new("super", Span::call_site()));
    let down = to[common..].iter().map(|module| ident(&plan.modules.0[*module].name));
    Path {
        leading_colon: None,
        segments: up.chain(down).chain([ident(name)]).map(PathSegment::from).collect(),
    }
}

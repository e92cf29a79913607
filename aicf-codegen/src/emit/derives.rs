//! What each generated type derives.

use proc_macro2::TokenStream;
use quote::quote;

use super::failure::Failure;
use crate::lower::types::{Body, Field, Plan, Presence, Type};

const STANDARD: [&str; 3] = ["Clone", "Debug", "PartialEq"];
const STANDARD_FOR_STRINGS: [&str; 8] =
    ["Clone", "Copy", "Debug", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash"];
/// Every type has these without a derive.
const IMPLEMENTED: [&str; 2] = ["Serialize", "Deserialize"];

/// The `derives` of `aicf.yaml`, each with the generated types that cannot have it. A struct with an `f64`
/// cannot derive `Eq`, for example.
pub(super) struct Derives<'p> {
    plan: &'p Plan,
    extra: Vec<(&'p str, syn::Path, Vec<bool>)>,
}

impl<'p> Derives<'p> {
    pub fn new(plan: &'p Plan, paths: &'p [String]) -> Result<Self, Failure> {
        let mut extra: Vec<(&str, _, _)> = Vec::new();
        for path in paths {
            let name = path.rsplit("::").next().unwrap_or(path);
            if !IMPLEMENTED.contains(&name) && !extra.iter().any(|(known, ..)| *known == name) {
                extra.push((name, syn::parse_str(path)?, lacking(plan, name)));
            }
        }
        Ok(Self { plan, extra })
    }

    pub fn attribute(&self, position: usize) -> TokenStream {
        let body = &self.plan.definitions[position].body;
        let standard = if matches!(body, Body::Strings(_)) { &STANDARD_FOR_STRINGS[..] } else { &STANDARD };
        let is_wanted = |name: &str| !standard.contains(&name) && (name != "Default" || !body.has_default());
        let extra = self
            .extra
            .iter()
            .filter(|(name, _, lacking)| is_wanted(name) && !lacking[position])
            .map(|(_, path, _)| path);
        let standard = standard.iter().map(|name| super::paths::ident(name));
        quote!(#[derive(#(#standard),* #(, #extra)*)])
    }
}

/// For each definition, whether it cannot derive the standard trait `name`.
fn lacking(plan: &Plan, name: &str) -> Vec<bool> {
    // A recursive type holds itself in a `Box`, so it is not `Copy`. For `Copy`, every type therefore starts
    // as lacking, and is cleared only once all its contents are known to be `Copy`.
    let mut known = vec![name == "Copy"; plan.definitions.len()];
    // The types of a struct's fields mostly come after the struct, so going backwards settles nearly all of
    // them in one round.
    loop {
        let before = known.clone();
        for (position, definition) in plan.definitions.iter().enumerate().rev() {
            known[position] = body_lacks(&definition.body, name, &known);
        }
        if known == before {
            return known;
        }
    }
}

fn body_lacks(body: &Body, name: &str, known: &[bool]) -> bool {
    let lacks = |ty: &Type| type_lacks(ty, name, known);
    match (name, body) {
        ("Default", Body::Strings(_) | Body::Union(_)) => true,
        ("Default", Body::Struct { fields, .. }) => {
            let has_value =
                |field: &&Field| matches!(field.presence, Presence::Required | Presence::Defaulted(_));
            !body.has_default() && fields.iter().filter(has_value).any(|field| lacks(&field.ty))
        }
        ("Copy", Body::Struct { fields, rest, .. }) => {
            rest.field().is_some() || fields.iter().any(|field| field.is_boxed || lacks(&field.ty))
        }
        ("Copy", Body::Union(variants)) => variants.iter().any(|variant| lacks(&variant.ty)),
        _ => body.types().any(lacks),
    }
}

fn type_lacks(ty: &Type, name: &str, known: &[bool]) -> bool {
    match (name, ty) {
        (_, Type::Host(..)) | ("Default", Type::Nullable(_) | Type::List(_) | Type::Map(_)) => false,
        (_, Type::Named(position)) => known[*position],
        ("Eq" | "Ord" | "Hash", Type::Float) | ("PartialOrd" | "Ord", Type::Any) => true,
        ("Copy", Type::Any | Type::String | Type::Uuid | Type::List(_) | Type::Map(_)) => true,
        _ => ty.parts().iter().any(|part| type_lacks(part, name, known)),
    }
}

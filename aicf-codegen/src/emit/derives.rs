//! What each generated type derives.

use proc_macro2::TokenStream;
use quote::quote;

use super::Failure;
use crate::lower::types::{Body, Plan, Type};

const STANDARD: [&str; 3] = ["Clone", "Debug", "PartialEq"];
const STANDARD_FOR_STRINGS: [&str; 8] =
    ["Clone", "Copy", "Debug", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash"];
/// Every type has these without a derive.
const IMPLEMENTED: [&str; 2] = ["Serialize", "Deserialize"];

/// The `derives` of `aicf.yaml`, each with the definitions that cannot have it.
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

/// For each definition, whether it holds an `f64` or a `Value` that lacks the trait `name`.
fn lacking(plan: &Plan, name: &str) -> Vec<bool> {
    fn lacks(ty: &Type, name: &str, known: &[bool]) -> bool {
        match ty {
            Type::Float => matches!(name, "Eq" | "Ord" | "Hash"),
            Type::Any => matches!(name, "PartialOrd" | "Ord"),
            Type::Host(..) => false,
            Type::Named(position) => known[*position],
            _ => ty.parts().iter().any(|part| lacks(part, name, known)),
        }
    }
    let mut known = vec![false; plan.definitions.len()];
    // Contents mostly come after what holds them, so going backwards settles nearly all in one round.
    loop {
        let before = known.clone();
        for (position, definition) in plan.definitions.iter().enumerate().rev() {
            known[position] = definition.body.types().any(|ty| lacks(ty, name, &known));
        }
        if known == before {
            return known;
        }
    }
}

//! Names and paths as tokens.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use crate::lower::types::{ModuleId, Plan};
use crate::names::is_keyword;

pub(super) fn ident(name: &str) -> Ident {
    if is_keyword(name) {
        Ident::new_raw(name, Span::call_site())
    } else {
        Ident::new(name, Span::call_site())
    }
}

/// The path from the module `from` to `name` in the module `to`. Generated code can be included
/// anywhere, so no path starts at the crate.
pub(super) fn relative_path(plan: &Plan, from: ModuleId, to: ModuleId, name: &str) -> TokenStream {
    let (from, to) = (plan.modules.path(from), plan.modules.path(to));
    let common = from.iter().zip(&to).take_while(|(left, right)| left == right).count();
    let up = from[common..].iter().map(|_| Ident::new("super", Span::call_site()));
    let down = to[common..].iter().map(|module| ident(&plan.modules.0[*module].name));
    let segments = up.chain(down).chain([ident(name)]);
    quote!(#(#segments)::*)
}

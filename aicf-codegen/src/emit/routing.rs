//! The items at the top of the generated code, which tie the capabilities together.

use std::collections::BTreeSet;

use aicf_runtime::__private::ticked;
use aicf_runtime::CapabilityStatus;
use proc_macro2::Literal;
use quote::quote;
use syn::Item;

use super::docs::doc;
use super::items::relative_path;
use super::{ident, quiet};
use crate::Bundle;
use crate::lower::types::Modules;
use crate::names::{Namespace, pascal};

pub(super) fn items(bundle: &Bundle) -> syn::Result<Vec<Item>> {
    let (quiet, version) = (quiet(), env!("CARGO_PKG_VERSION"));
    let path = |position: usize, name| {
        relative_path(&bundle.plan, Modules::ROOT, bundle.plan.capabilities[position].module, name)
    };
    let ids = bundle.capabilities.iter().map(|capability| capability.id.as_str());
    let names: Vec<_> =
        Namespace::default().claim_all(ids.clone(), pascal).iter().map(|name| ident(name)).collect();
    let variants = ids.zip(&names).enumerate().map(|(position, (id, name))| {
        let (doc, input) = (format!(" The arguments of `{id}`."), path(position, "Input"));
        quote!(#[doc = #doc] #name(#input))
    });

    let served = bundle
        .capabilities
        .iter()
        .enumerate()
        .filter(|(_, capability)| capability.status != CapabilityStatus::Disabled);
    let handlers = served.clone().map(|(position, _)| {
        let (marker, position) = (path(position, "Capability"), Literal::usize_unsuffixed(position));
        quote!(#position => #marker)
    });
    let reads_facts = served.filter(|(_, capability)| capability.fact_rules().next().is_some());
    let fact_sources = reads_facts.map(|(position, _)| path(position, "Capability"));

    let permissions: BTreeSet<_> = bundle
        .capabilities
        .iter()
        .flat_map(|capability| &capability.authorization.permissions)
        .map(String::as_str)
        .collect();
    let permission_names: Vec<_> = Namespace::with(&["ALL", "NAMES"])
        .claim_all(permissions.iter().copied(), pascal)
        .iter()
        .map(|name| ident(name))
        .collect();
    let permission_variants = permissions.iter().zip(&permission_names).map(|(permission, name)| {
        let docs = doc(&format!("{}.", ticked(permission)));
        quote!(#(#docs)* #name)
    });

    let file: syn::File = syn::parse2(quote! {
        __aicf::generated_by!(#version);
        use self::__tables::CATALOG;

        /// The bundle: its toolsets, decisions, calls and metadata.
        #quiet
        pub static REGISTRY: __aicf::Registry<Input> = __aicf::Registry::new();

        /// The arguments of any capability. It serializes as the bare arguments.
        #quiet
        #[derive(Clone, Debug, PartialEq)]
        pub enum Input { #(#variants),* }
        __aicf::impl_bundle!(CATALOG, Input { #(#names),* });
        __aicf::impl_handlers!(Input, handlers: [#(#handlers),*], facts: [#(#fact_sources),*]);

        /// Every permission that a capability of the bundle asks for.
        #quiet
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Permission { #(#permission_variants),* }
        __aicf::impl_names!(Permission { #(#permission_names = #permissions),* });
    })?;
    Ok(file.items)
}

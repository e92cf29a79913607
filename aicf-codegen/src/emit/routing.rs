//! The items at the top of the generated code, which tie the capabilities together.

use std::collections::BTreeSet;

use aicf_core::tables::{CapabilityStatus, FORMAT};
use aicf_core::text::backticked;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::docs::doc;
use super::needs::{Need, as_type, needs};
use super::paths::{ident, relative_path};
use crate::lower::types::{Modules, Plan};
use crate::names::{Namespace, pascal};
use crate::resolve::Resolved;

pub(super) fn items(bundle: &Resolved, plan: &Plan) -> TokenStream {
    let version = env!("CARGO_PKG_VERSION");
    let input = input(bundle, plan);
    let handlers = handlers(bundle, plan);
    let permission = permission(bundle);
    quote! {
        __aicf::generated_by!(#version, #FORMAT);

        /// The bundle: its toolsets, decisions, calls and metadata.
        pub static REGISTRY: __aicf::Registry<Input> = __aicf::Registry::new(&CATALOG);

        /// Stands for this bundle where a type is wanted, as in `impl History<tools::Bundle> for App`.
        pub type Bundle = Input;

        /// The tools of this bundle that one caller is offered.
        pub type Toolset = __aicf::Toolset<'static, Input>;

        /// A model's call to one of them.
        pub type Call = __aicf::Call<'static, Input>;

        /// A model's whole response: its messages and its calls.
        pub type Turn = __aicf::Turn<'static, Input>;

        __aicf::with_streams! {
            /// A response that is still arriving.
            pub type Stream<'t> = __aicf::Stream<'t, 'static, Input>;
        }

        #input
        #handlers
        #permission
    }
}

fn variant_names<'t>(mut namespace: Namespace, texts: impl Iterator<Item = &'t str>) -> Vec<Ident> {
    namespace.claim_all(texts, pascal).iter().map(|name| ident(name)).collect()
}

fn input(bundle: &Resolved, plan: &Plan) -> TokenStream {
    let ids = bundle.capabilities.iter().map(|capability| capability.id.as_str());
    let names = variant_names(Namespace::default(), ids.clone());
    let docs = ids.map(|id| format!(" The arguments of `{id}`."));
    let types =
        plan.capability_modules.iter().map(|module| relative_path(plan, Modules::ROOT, *module, "Input"));
    let markers = plan
        .capability_modules
        .iter()
        .map(|module| relative_path(plan, Modules::ROOT, *module, "Capability"));
    let has_journal = bundle.options.journal;
    let positions = (0..names.len()).map(Literal::usize_unsuffixed);
    quote! {
        /// The arguments of any capability. It serializes as the bare arguments.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Input { #(#[doc = #docs] #names(#types)),* }
        __aicf::impl_bundle!(CATALOG, #has_journal, Input { #(#positions => #names = #markers),* });

        impl Input {
            /// Validates and decodes the arguments of the capability `capability_id`. It authorizes nothing.
            ///
            /// # Errors
            ///
            /// If there is no such capability, or the text is not JSON or breaks its input schema.
            #[inline]
            pub fn parse(capability_id: &str, arguments: &str) -> ::core::result::Result<Self, __aicf::Refusal> {
                REGISTRY.parse(capability_id, arguments)
            }
        }
    }
}

fn handlers(bundle: &Resolved, plan: &Plan) -> TokenStream {
    let path = |module, name| relative_path(plan, Modules::ROOT, module, name);
    let is_served = |position: &usize| bundle.capabilities[*position].status != CapabilityStatus::Disabled;
    let served: Vec<_> = (0..bundle.capabilities.len()).filter(is_served).collect();
    let markers: Vec<_> =
        served.iter().map(|position| path(plan.capability_modules[*position], "Capability")).collect();
    let needs: BTreeSet<_> = served.iter().flat_map(|position| needs(bundle, plan, *position)).collect();
    let shared = needs.iter().copied().filter(|need| !matches!(need, Need::Facts(..)));
    let shared = as_type(shared, plan, Modules::ROOT);
    let other_bounds = needs.into_iter().map(|need| match need {
        Need::Facts(module, marker, _) => {
            let owner = path(module, marker);
            quote!(__aicf::FactSource<#owner>)
        }
        Need::Clock => quote!(__aicf::Clock),
        Need::Journal => quote!(__aicf::Journaled<Input>),
        Need::History => quote!(__aicf::History<Input>),
    });
    let bounds = quote!(::core::marker::Sync #(+ __aicf::Handler<#markers>)* #(+ #other_bounds)*);
    let positions = served.into_iter().map(Literal::usize_unsuffixed);
    quote! {
        /// A host that has a handler for every capability that is not disabled, and the facts, the clock and
        /// the history that their rules read. It is implemented for every such type.
        pub trait Handlers: #bounds {}
        impl<H> Handlers for H where H: #bounds {}
        __aicf::impl_routes!(Input, Handlers, #shared, [#(#positions => #markers),*]);
    }
}

fn permission(bundle: &Resolved) -> TokenStream {
    let permissions = bundle.capabilities.iter().flat_map(|capability| &capability.authorization.permissions);
    let mut permissions: BTreeSet<_> = permissions.map(String::as_str).collect();
    permissions.extend(
        bundle.schemas.hiding_permissions(bundle.capabilities.iter().map(|capability| capability.output)),
    );
    let names = variant_names(Namespace::with(&["ALL", "NAMES"]), permissions.iter().copied());
    let docs = permissions.iter().map(|permission| doc(&format!("{}.", backticked(permission))));
    quote! {
        /// Every permission that a capability of the bundle asks for.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Permission { #(#docs #names),* }
        __aicf::impl_names!(Permission { #(#names = #permissions),* });
    }
}

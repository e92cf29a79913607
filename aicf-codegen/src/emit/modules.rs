//! The tree of modules, and what each one holds.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::declarations::Declarations;
use super::derives::Derives;
use super::docs::{doc, or_else};
use super::fact_fields::FactFields;
use super::failure::Failure;
use super::items;
use super::needs::{as_type, needs};
use super::overview::overview;
use super::paths::{ident, relative_path};
use crate::lower::Lowered;
use crate::lower::types::{Alias, Body, ModuleId, Modules, Plan, Type};
use crate::resolve::Resolved;

/// What a module stands for, beside holding types and other modules.
#[derive(Clone, Copy)]
enum Role {
    Folder,
    Capability(usize),
    SharedPolicy(usize),
    Caller,
}

struct Tree<'t> {
    bundle: &'t Resolved,
    lowered: &'t Lowered,
    plan: &'t Plan,
    derives: Derives<'t>,
    roles: Vec<Role>,
    definitions: Vec<Vec<usize>>,
    aliases: Vec<Vec<&'t Alias>>,
}

/// The modules at the top of the generated code.
pub(super) fn modules(bundle: &Resolved, lowered: &Lowered) -> Result<TokenStream, Failure> {
    let plan = &lowered.plan;
    let mut roles = vec![Role::Folder; plan.modules.0.len()];
    plan.capability_modules
        .iter()
        .enumerate()
        .for_each(|(position, module)| roles[*module] = Role::Capability(position));
    plan.policy_modules
        .iter()
        .enumerate()
        .for_each(|(position, module)| roles[*module] = Role::SharedPolicy(position));
    plan.caller_module.iter().for_each(|module| roles[*module] = Role::Caller);
    let mut definitions = vec![Vec::new(); plan.modules.0.len()];
    plan.definitions
        .iter()
        .enumerate()
        .for_each(|(position, definition)| definitions[definition.module].push(position));
    let mut aliases = vec![Vec::new(); plan.modules.0.len()];
    plan.aliases.iter().for_each(|alias| aliases[alias.module].push(alias));
    let derives = Derives::new(plan, &bundle.options.derives)?;
    Tree { bundle, lowered, plan, derives, roles, definitions, aliases }
        .children(Modules::ROOT, &mut Declarations::new(plan)?)
}

impl Tree<'_> {
    fn children(
        &self,
        parent: ModuleId,
        declarations: &mut Declarations<'_>,
    ) -> Result<TokenStream, Failure> {
        self.plan.modules.0[parent].children.values().map(|child| self.module(*child, declarations)).collect()
    }

    fn module(&self, module: ModuleId, declarations: &mut Declarations<'_>) -> Result<TokenStream, Failure> {
        let docs = match self.roles[module] {
            Role::Capability(position) => doc(&overview(&self.bundle.capabilities[position])),
            _ => doc(&self.plan.modules.0[module].doc),
        };
        let name = ident(&self.plan.modules.0[module].name);
        let contents = self.contents(module, declarations)?;
        let children = self.children(module, declarations)?;
        Ok(quote! {
            #docs
            pub mod #name {
                use super::{__aicf, __schemas};
                #contents
                #children
            }
        })
    }

    fn contents(
        &self,
        module: ModuleId,
        declarations: &mut Declarations<'_>,
    ) -> Result<TokenStream, Failure> {
        let (bundle, plan) = (self.bundle, self.plan);
        let (facts, roots) = match self.roles[module] {
            Role::Folder if self.definitions[module].is_empty() && self.aliases[module].is_empty() => {
                return Ok(TokenStream::new());
            }
            Role::Folder => Default::default(),
            Role::Caller => (FactFields::of_caller(bundle), Vec::new()),
            Role::Capability(position) => {
                let capability = &bundle.capabilities[position];
                (
                    FactFields::of(&capability.whole_policy, None),
                    vec![("Input", capability.input), ("Output", capability.output)],
                )
            }
            Role::SharedPolicy(position) => {
                let shared = &bundle.shared_policies[position];
                let facts = shared.selected.first().map(|first| {
                    FactFields::of(&bundle.capabilities[*first].whole_policy, Some(&shared.manifest.id))
                });
                (facts.unwrap_or_default(), vec![("Input", shared.input)])
            }
        };
        declarations.module = module;

        let mut out = match self.roles[module] {
            Role::Folder => TokenStream::new(),
            Role::Caller => facts.attributes(bundle, plan, declarations)?,
            Role::Capability(position) => {
                [self.capability_marker(position, declarations)?, facts.facts(bundle, plan, declarations)?]
                    .into_iter()
                    .collect()
            }
            Role::SharedPolicy(_) => {
                [policy_marker(), facts.facts(bundle, plan, declarations)?].into_iter().collect()
            }
        };
        for (name, root) in roots {
            out.extend(self.alias(module, name, &plan.roots[&root], declarations)?);
        }
        for alias in &self.aliases[module] {
            let docs = doc(or_else(alias.doc.as_deref(), "A scalar that capabilities share."));
            let name = ident(&alias.name);
            let ty = declarations.rust_type(&alias.ty)?;
            out.extend(quote!(#docs pub type #name = #ty;));
        }
        for &position in &self.definitions[module] {
            let definition = &plan.definitions[position];
            let types = if matches!(definition.body, Body::Strings(_)) {
                Vec::new()
            } else {
                declarations.member_types(position)?
            };
            out.extend(items::definition(
                definition,
                &self.derives.attribute(position),
                types,
                self.lowered.layouts.definitions[position],
            ));
        }
        Ok(out)
    }

    /// `pub type Input = ..`, or the same for `Output`, unless the module has a struct or an enum of that
    /// name.
    fn alias(
        &self,
        module: ModuleId,
        name: &str,
        ty: &Type,
        declarations: &mut Declarations<'_>,
    ) -> Result<Option<TokenStream>, Failure> {
        if let Type::Named(position) = ty
            && self.plan.definitions[*position].module == module
            && self.plan.definitions[*position].name == name
        {
            return Ok(None);
        }
        let docs =
            doc(if name == "Input" { "The arguments of a call." } else { "What the handler returns." });
        let name = ident(name);
        let ty = declarations.rust_type(ty)?;
        Ok(Some(quote!(#docs pub type #name = #ty;)))
    }

    fn capability_marker(
        &self,
        position: usize,
        declarations: &mut Declarations<'_>,
    ) -> Result<TokenStream, Failure> {
        let capability = &self.bundle.capabilities[position];
        let input_codec = declarations.rust_type(&self.plan.roots[&capability.input])?.codec_or_direct();
        let output_codec = declarations.rust_type(&self.plan.roots[&capability.output])?.codec_or_direct();
        let module = self.plan.capability_modules[position];
        let bundle = relative_path(self.plan, module, Modules::ROOT, "Input");
        let needs = as_type(needs(self.bundle, self.plan, position).into_iter(), self.plan, module);
        let id = &capability.id;
        let position = Literal::usize_unsuffixed(position);
        Ok(quote! {
            /// Stands for this capability in `Handler`, `FactSource` and `Registry::call`.
            #[derive(Clone, Copy, Debug)]
            pub struct Capability;
            __aicf::impl_capability!(#id, #position, #bundle, #needs, #input_codec, #output_codec);
        })
    }
}

fn policy_marker() -> TokenStream {
    quote! {
        /// Stands for this shared policy in `FactSource`.
        #[derive(Clone, Copy, Debug)]
        pub struct Policy;
        __aicf::impl_shared_policy!();
    }
}

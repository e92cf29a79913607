//! The tree of modules, and what each capability's module holds.

use proc_macro2::Literal;
use quote::quote;
use syn::{Item, ItemMod, parse_quote};

use super::declarations::declare;
use super::docs::doc;
use super::items::{Finisher, invocation, relative_path};
use super::{ident, quiet};
use crate::Bundle;
use crate::check::Checked;
use crate::lower::types::{ModuleId, Modules, Plan, Type};
use crate::names::{Namespace, snake};

/// The modules at the top of the generated code.
pub(super) fn items(bundle: &Bundle) -> Result<Vec<Item>, String> {
    let plan = &bundle.plan;
    let declarations = declare(plan)?;
    let finisher = Finisher::new(plan, &bundle.options.derives).map_err(|error| error.to_string())?;
    let mut contents: Vec<Vec<Item>> = plan.modules.0.iter().map(|_| Vec::new()).collect();
    let mut docs: Vec<_> = plan.modules.0.iter().map(|module| module.doc.clone()).collect();

    let marker: Item = parse_quote! {
        /// Stands for this capability in `Handler`, `FactSource` and `Registry::call`.
        #[derive(Clone, Copy, Debug)]
        pub struct Capability;
    };
    let no_facts: Item = parse_quote! {
        /// No rule of this capability reads a fact.
        pub type Facts = __aicf::NoFacts;
    };
    for (position, ((capability, types), roots)) in
        bundle.capabilities.iter().zip(&plan.capabilities).zip(declarations.roots).enumerate()
    {
        let (module, id, position) = (types.module, &capability.id, Literal::usize_unsuffixed(position));
        let bundle_type = relative_path(plan, module, Modules::ROOT, "Input");
        docs[module] = format!("`{id}`: {}\n\n{}", capability.name, capability.summary);
        contents[module]
            .extend([marker.clone(), invocation("impl_capability", quote!(#id, #position, #bundle_type))]);
        contents[module].extend(facts(capability).unwrap_or_else(|| vec![no_facts.clone()]));
        for ((name, ty, text), mut declared) in [
            ("Input", &types.input, "The arguments of a call."),
            ("Output", &types.output, "What the handler returns."),
        ]
        .into_iter()
        .zip(roots)
        {
            if !matches!(ty, Type::Named(own) if plan.definitions[*own].module == module && plan.definitions[*own].name == name)
            {
                finisher.resolve(&mut declared, module);
                let (docs, name) = (doc(text), ident(name));
                contents[module].push(parse_quote!(#(#docs)* pub type #name = #declared;));
            }
        }
    }
    for ((definition, declared), layout) in
        plan.definitions.iter().zip(declarations.items).zip(&bundle.layouts.definitions)
    {
        let finished = declared.and_then(|declared| finisher.finish(declared, definition, *layout));
        contents[definition.module]
            .extend(finished.ok_or_else(|| format!("typify did not declare `{}`", definition.name))?);
    }

    let template: ItemMod = parse_quote!(
        pub mod name {
            use super::{__aicf, CATALOG};
        }
    );
    let quiet = quiet();
    let mut top = children(plan, Modules::ROOT, &template, &mut contents, &docs);
    top.iter_mut().for_each(|module| module.attrs.push(parse_quote!(#quiet)));
    Ok(top.into_iter().map(Item::Mod).collect())
}

fn children(
    plan: &Plan,
    parent: ModuleId,
    template: &ItemMod,
    contents: &mut [Vec<Item>],
    docs: &[String],
) -> Vec<ItemMod> {
    let module = |id: &ModuleId| {
        let mut module =
            ItemMod { attrs: doc(&docs[*id]), ident: ident(&plan.modules.0[*id].name), ..template.clone() };
        if let Some((_, items)) = &mut module.content {
            items.append(&mut contents[*id]);
            items.extend(children(plan, *id, template, contents, docs).into_iter().map(Item::Mod));
        }
        module
    };
    plan.modules.0[parent].children.values().map(module).collect()
}

/// The `Facts` struct, if any rule reads a fact. It has no `Default`, so that a new rule is a compile
/// error until the host supplies its fact.
fn facts(capability: &Checked) -> Option<Vec<Item>> {
    let rules = capability.fact_rules();
    let reasons: indexmap::IndexMap<&str, &str> = rules.map(|rule| (&*rule.name, &*rule.reason)).collect();
    let names: Vec<_> = Namespace::default()
        .claim_all(reasons.keys().copied(), snake)
        .iter()
        .map(|name| ident(name))
        .collect();
    let docs =
        reasons.iter().map(|(rule, reason)| doc(&format!("Whether the rule `{rule}` holds: {reason}")));
    let fields = docs.zip(&names).map(|(docs, name)| quote!(#(#docs)* pub #name: __aicf::Fact));
    let declaration = parse_quote! {
        /// What the host must look up for this capability's rules.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Facts { #(#fields),* }
    };
    let rules = reasons.keys();
    (!names.is_empty()).then(|| vec![declaration, invocation("impl_facts", quote!(#(#names = #rules),*))])
}

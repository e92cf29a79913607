//! The structs through which a host gives facts and the caller's attributes.

use indexmap::IndexMap;
use proc_macro2::TokenStream;
use quote::quote;

use super::declarations::Declarations;
use super::docs::{doc, or_else};
use super::failure::Failure;
use super::held::Held;
use super::paths::ident;
use crate::lower::types::{Plan, Type};
use crate::names::{Namespace, snake};
use crate::resolve::{Condition, Fact, Policy, Resolved, Rule};

/// What one file's rules need from the host.
#[derive(Default)]
pub(super) struct FactFields<'b> {
    /// The rules that have no condition, by name. The host says whether each one holds, in a `Fact` field.
    flags: IndexMap<&'b str, &'b Rule>,
    declared: Vec<&'b Fact>,
}

impl<'b> FactFields<'b> {
    /// The part of `policy` that comes from the shared policy `owner`, or from the capability itself.
    pub fn of(policy: &'b Policy, owner: Option<&str>) -> Self {
        let flags = policy
            .all_rules()
            .filter(|rule| rule.owner.as_deref() == owner && matches!(rule.condition, Condition::Flag));
        let declared =
            policy.facts.iter().filter(|fact| fact.owner.as_deref() == owner && !fact.is_attribute);
        Self { flags: flags.map(|rule| (rule.own_name(), rule)).collect(), declared: declared.collect() }
    }

    pub fn of_caller(bundle: &'b Resolved) -> Self {
        Self { flags: IndexMap::new(), declared: bundle.caller.iter().collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.flags.is_empty() && self.declared.is_empty()
    }

    fn types<'p>(&self, plan: &'p Plan) -> Vec<&'p Type> {
        self.declared.iter().map(|fact| plan.roots[&fact.schema].without_null()).collect()
    }

    /// A `Facts` has no `Default`, so that a new rule is a compile error until the host supplies its fact.
    pub fn facts(
        &self,
        bundle: &Resolved,
        plan: &Plan,
        declarations: &mut Declarations<'_>,
    ) -> Result<TokenStream, Failure> {
        if self.is_empty() {
            return Ok(quote! {
                /// No rule here reads a fact.
                pub type Facts = __aicf::NoFacts;
            });
        }
        let eq = self.declared.is_empty().then(|| quote!(, Eq));
        let item = self.item("Facts", bundle, plan, declarations)?;
        Ok(quote! {
            /// What the host must look up for the rules.
            #[derive(Clone, Debug, PartialEq #eq)]
            #item
        })
    }

    pub fn attributes(
        &self,
        bundle: &Resolved,
        plan: &Plan,
        declarations: &mut Declarations<'_>,
    ) -> Result<TokenStream, Failure> {
        let item = self.item("Attributes", bundle, plan, declarations)?;
        Ok(quote! {
            /// What the host knows of the caller. It goes into `Context::attributes`.
            #[derive(Clone, Debug, Default, PartialEq)]
            #item
        })
    }

    fn item(
        &self,
        name: &str,
        bundle: &Resolved,
        plan: &Plan,
        declarations: &mut Declarations<'_>,
    ) -> Result<TokenStream, Failure> {
        let texts = self.flags.keys().copied().chain(self.declared.iter().map(|fact| fact.name.as_str()));
        let idents: Vec<_> =
            Namespace::default().claim_all(texts, snake).iter().map(|name| ident(name)).collect();
        let (flags, fields) = idents.split_at(self.flags.len());
        let flag_docs = self
            .flags
            .iter()
            .map(|(name, rule)| doc(&format!("Whether the rule `{name}` holds: {}", rule.reason)));
        let field_docs = self.declared.iter().map(|fact| {
            let description = bundle.schemas.merge(&[fact.schema]).description();
            doc(&format!(
                "{}\n\n`None` is absent.",
                or_else(description, &format!("What conditions read as `{}`.", fact.name))
            ))
        });
        let types = self
            .types(plan)
            .into_iter()
            .map(|ty| Ok(declarations.rust_type(ty)?.inside(&quote!(::std::option::Option))))
            .collect::<Result<Vec<_>, Failure>>()?;
        let clauses = types.iter().map(Held::clause);
        let rules = self.flags.values().map(|rule| &rule.name);
        let names = self.declared.iter().map(|fact| fact.full_name());
        let name = ident(name);
        Ok(quote! {
            pub struct #name {
                #(#flag_docs pub #flags: __aicf::Fact,)*
                #(#field_docs pub #fields: #types,)*
            }
            __aicf::impl_facts!(#name, [#(#flags = #rules),*], [#(#fields = #names #clauses),*]);
        })
    }
}

//! OpenAPI's `discriminator`, rewritten as the plain JSON Schema that means the same.

use std::sync::Arc;

use aicf_core::json::build_json;

use super::{Combinator, Keyword, NodeId, Reader};
use crate::source::{SourceFile, Spot};

impl Reader<'_> {
    /// Makes each branch of a union with a `discriminator` require the tag property, with the values that
    /// select that branch: `kind: cat` for the branch `Cat`, for example. Call this only after every schema
    /// that the union leads to has been read.
    pub(super) fn apply_discriminator(&mut self, union: NodeId) {
        let node = &self.model[union];
        let Some(discriminator) = node.spot.get("discriminator") else { return };
        let Some(property) = discriminator.get("propertyName").filter(|name| name.json().as_str().is_some())
        else {
            return;
        };
        let is_union =
            |keyword: &Keyword| matches!(keyword, Keyword::Combine(Combinator::OneOf | Combinator::AnyOf, _));
        let Some(position) = node.keywords.iter().position(is_union) else { return };
        let branches = node.keywords[position].children();
        let Some(targets) =
            branches.iter().map(|branch| self.model[*branch].ref_target()).collect::<Option<Vec<_>>>()
        else {
            return;
        };

        self.current = union;
        let mapping = self.mapping(&discriminator, &targets);
        let mut tagged = Vec::new();
        for (branch, target) in branches.into_iter().zip(targets) {
            let mapped = mapping.iter().filter(|(_, to)| *to == target).map(|(value, _)| value.clone());
            tagged.push(self.tagged_branch(branch, target, &property, mapped.collect()));
        }
        let keywords = &mut self.model.nodes[union].keywords;
        if let Keyword::Combine(_, branches) = &mut keywords[position] {
            *branches = tagged;
        }
        // Drop `discriminator`: its `mapping` names definitions that are inlined in what a provider is sent.
        keywords.retain(|keyword| keyword.name() != "discriminator");
    }

    /// Each tag value in the discriminator's `mapping`, with the schema that it selects. An entry gives that
    /// schema as a reference (`#/$defs/Cat`) or as a definition's name (`Cat`).
    fn mapping(&mut self, discriminator: &Spot, targets: &[NodeId]) -> Vec<(Spot, NodeId)> {
        let mut mapping = Vec::new();
        for (_, reference) in discriminator.members_at("mapping") {
            let named = targets
                .iter()
                .copied()
                .find(|target| self.model[*target].name.as_deref() == reference.json().as_str());
            match named.or_else(|| self.reference(&reference)) {
                Some(target) if targets.contains(&target) => mapping.push((reference.key(), target)),
                Some(_) => {
                    let message =
                        "this `mapping` entry names a schema that is no branch of the union".to_owned();
                    self.reject::<()>(&reference, message, "add it to the union, or remove the entry");
                }
                None => {}
            }
        }
        mapping
    }

    fn tagged_branch(
        &mut self,
        branch: NodeId,
        target: NodeId,
        property: &Spot,
        mut values: Vec<Spot>,
    ) -> NodeId {
        let name = property.json().text();
        let merged = self.model.merge(&[branch]);
        let own = merged.properties().get(name).and_then(|schemas| self.model.merge(schemas).strings());
        let is_required = merged.required().contains(name);
        // A branch that has its own `const` or `enum` for the tag needs no added `enum`, unless `mapping`
        // allows only some of those values.
        let keeps_own = own.is_some_and(|own| {
            values.is_empty()
                || own.iter().all(|value| values.iter().any(|mapped| mapped.json().text() == *value))
        });
        if keeps_own && is_required {
            return branch;
        }
        let (spot, definition) = (self.model[target].spot.clone(), self.model[target].name.clone());
        if values.is_empty() {
            values.extend(definition.as_deref().map(|name| text_spot(property, name)));
        }
        let mut keywords = vec![Keyword::Ref(branch), Keyword::Required(vec![name.to_owned()])];
        if !keeps_own {
            let tag = self.add(property, vec![Keyword::Enum(values)]);
            keywords.push(Keyword::Properties(vec![(name.to_owned(), tag)]));
        }
        let tagged = self.add(&spot, keywords);
        self.model.nodes[tagged].name = definition;
        tagged
    }
}

/// A `Spot` for a string that is not a value in any file, such as a definition's name used as a tag.
/// Diagnostics about it point to the start of the file that `near` is in.
fn text_spot(near: &Spot, text: &str) -> Spot {
    Spot::root(&Arc::new(SourceFile {
        path: near.file.path.clone(),
        relative: near.file.relative.clone(),
        format: None,
        text: String::new(),
        document: build_json(|out| out.string(text)),
        is_json: true,
    }))
}

//! Rendering the root for providers that take only a plain object there, with no `anyOf`, `oneOf` or `allOf`.
//! The schemas below the root keep the structure that their author gave them.

use std::collections::HashSet;

use aicf_core::json::quoted;
use indexmap::IndexSet;

use super::renderer::{Draft, Renderer, Unfit};
use super::{Object, array};
use crate::schema::{Applicator, Combinator, Keyword, Merged, NodeId};

impl<'m> Renderer<'m> {
    pub fn written_root(&mut self) -> Result<Draft<'m>, Unfit> {
        if !self.rules.merges_root {
            return self.written_inline(self.references.root);
        }
        let root = self.model.merge(&[self.references.root]);
        let mut draft = Draft {
            object: Object::default().with_text("type", "object"),
            description: root.description(),
            ..Draft::default()
        };
        let has_branch_properties = self.merge_properties(&root, &mut draft)?;
        let is_composed = has_branch_properties || root.constraining_members().len() > 1;
        // `if`, `then` and `else` only make sense together, and the root has room for one set. Keep the set
        // of the first merged schema that has an `if`.
        let conditional =
            root.members.iter().find(|member| self.model[**member].applied(Applicator::If).is_some());
        for (member, keyword) in root.keywords.iter().copied() {
            let is_refused = match keyword {
                Keyword::Type(_)
                | Keyword::Properties(_)
                | Keyword::Required(_)
                | Keyword::Description(_) => continue,
                _ if keyword.is_annotation() && member != self.references.root => continue,
                Keyword::Combine(..) => true,
                Keyword::Apply(Applicator::AdditionalProperties | Applicator::UnevaluatedProperties, _)
                    if self.omits_patterns(&self.model[member]) =>
                {
                    true
                }
                Keyword::Enum(_) | Keyword::Const(_) | Keyword::Apply(Applicator::Not, _)
                    if self.rules.is_for_openai =>
                {
                    true
                }
                Keyword::Apply(Applicator::If | Applicator::Then | Applicator::Else, _) => {
                    conditional != Some(&member)
                }
                Keyword::Apply(Applicator::AdditionalProperties, id)
                    if is_composed && !self.model[*id].is_never() =>
                {
                    !self.model[*id].admits_anything()
                }
                _ => draft.object.get(keyword.name()).is_some(),
            };
            if is_refused { self.omit(&mut draft, keyword) } else { self.write_keyword(&mut draft, keyword)? }
        }
        self.result.root_notes.clone_from(&draft.notes);
        Ok(draft)
    }

    /// Writes the root's own properties and those of its unions' branches. Returns whether a branch added
    /// any.
    fn merge_properties(&mut self, root: &Merged<'m>, draft: &mut Draft<'m>) -> Result<bool, Unfit> {
        let own = root.properties();
        let unions = root.each_keyword().filter(|keyword| matches!(keyword, Keyword::Combine(..)));
        let branches: Vec<NodeId> = unions.flat_map(Keyword::children).collect();
        let mut added = self.model.mentions(&branches);
        added.retain(|name, schemas| !own.contains_key(name) && !schemas.is_empty());
        let required = root.required();
        let has_branch_properties = !added.is_empty();

        let mut properties = Object::default();
        let all = own
            .into_iter()
            .map(|property| (property, Combinator::AllOf))
            .chain(added.into_iter().map(|property| (property, Combinator::AnyOf)));
        for ((name, schemas), combinator) in all {
            self.check_name(name)?;
            self.path.push(name);
            let distinct = schemas.iter().map(|id| self.written(*id)).collect::<Result<IndexSet<_>, _>>()?;
            self.path.pop();
            let json = if distinct.len() == 1 {
                distinct.into_iter().collect()
            } else {
                Object::default().with(combinator.as_str(), array(distinct)).to_json()
            };
            self.result.parameters.push((name.to_owned(), json.clone(), required.contains(name)));
            properties.push(name, json);
        }
        let declared: HashSet<_> = properties.0.iter().map(|(name, _)| name.as_str()).collect();
        for name in required.iter().filter(|name| !declared.contains(*name)) {
            self.check_name(name)?;
            self.result.parameters.push((name.to_string(), "{}".to_owned(), true));
        }
        draft.object.push("properties", properties.to_json());
        draft.object.push("required", array(required.iter().map(|name| quoted(name))));
        Ok(has_branch_properties)
    }
}

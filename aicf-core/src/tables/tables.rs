//! All the tables of one bundle.

use super::{CapabilityInfo, EntityInfo, Expression, Id, List, Mask, Schemas, Text};

#[derive(Debug)]
pub struct Tables {
    /// Ordered by id.
    pub capabilities: List<CapabilityInfo>,
    pub entities: List<EntityInfo>,
    /// Every tool name that a provider may use, sorted, each with its capability's position.
    pub tool_names: List<(Text, Id)>,
    pub schemas: Schemas,
    pub expressions: List<Expression>,
    pub masks: List<Mask>,
    pub anthropic_strict_tools: u32,
}

impl Tables {
    /// The position of the capability `id`.
    #[inline]
    pub fn position(&self, id: &str) -> Option<usize> {
        self.capabilities.binary_search_by(|capability| (*capability.id).cmp(id)).ok()
    }

    /// The position of the capability whose tool name is `name`, whether or not it is on offer.
    #[inline]
    pub fn position_of_tool(&self, name: &str) -> Option<usize> {
        let found = self.tool_names.binary_search_by(|(known, _)| (**known).cmp(name)).ok()?;
        Some(self.tool_names[found].1 as usize)
    }
}

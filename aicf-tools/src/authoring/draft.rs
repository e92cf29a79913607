//! A capability manifest that is about to be written, with cautious settings for its type.

use aicf_runtime::{AutonomyTier, CapabilityStatus, CapabilityType, LifecycleStep, RiskTier, SideEffect};
use serde::Serialize;

use super::yaml;
use crate::{Error, template};

/// What the template fills in. Each string is already YAML.
#[derive(Serialize)]
pub struct Draft {
    id: String,
    domain: String,
    permission: String,
    capability_type: CapabilityType,
    autonomy_tier: AutonomyTier,
    risk_tier: RiskTier,
    side_effects: Vec<(SideEffect, bool)>,
    lifecycle: Vec<(LifecycleStep, bool)>,
    prepares: bool,
    takes_effect: bool,
    pub status: CapabilityStatus,
    pub name: String,
    pub summary: String,
    pub model_description: String,
    /// Without it, the template writes example schemas.
    pub source: Option<Source>,
    pub golden_eval: Option<String>,
}

/// What an imported tool brings with it.
#[derive(Serialize)]
pub struct Source {
    pub name: String,
    pub input_schema: String,
    pub output_schema: String,
}

impl Draft {
    /// `id` must follow the id pattern.
    pub fn new(id: &str, capability_type: CapabilityType) -> Self {
        use CapabilityType as Type;
        use LifecycleStep::{Audit, Commit, Prepare, Preview};
        use SideEffect::{
            CreatesRecords, ReadsData, SendsExternalMessages, TriggersExternalWorkflow, UpdatesRecords,
            WritesData,
        };
        let (risk_tier, effects, steps): (_, &[_], &[_]) = match capability_type {
            Type::ReadData | Type::RetrieveDocuments => (RiskTier::Low, &[ReadsData], &[]),
            Type::Compute => (RiskTier::None, &[], &[]),
            Type::WritePrepareOnly | Type::ExternalMessagePrepare => {
                (RiskTier::Medium, &[ReadsData], &[Prepare, Preview, Audit])
            }
            Type::WriteCommit => (RiskTier::High, &[WritesData], &[Commit, Audit]),
            Type::ExternalMessageSend => (RiskTier::High, &[SendsExternalMessages], &[Commit, Audit]),
            Type::WorkflowStart => (RiskTier::High, &[TriggersExternalWorkflow], &[Commit, Audit]),
            Type::WorkflowStep => (RiskTier::Medium, &[WritesData, UpdatesRecords], &[Commit, Audit]),
            Type::HumanHandoff => (RiskTier::Low, &[WritesData, CreatesRecords], &[Audit]),
        };
        let (domain, action) = id.split_once('.').unwrap_or((id, id));
        Self {
            id: id.to_owned(),
            domain: yaml::string(domain),
            permission: id.to_owned(),
            capability_type,
            autonomy_tier: if steps.is_empty() { AutonomyTier::A1 } else { AutonomyTier::A2 },
            risk_tier,
            side_effects: SideEffect::ALL.iter().map(|effect| (*effect, effects.contains(effect))).collect(),
            lifecycle: LifecycleStep::ALL.iter().map(|step| (*step, steps.contains(step))).collect(),
            prepares: steps.contains(&Prepare),
            takes_effect: steps.contains(&Commit),
            status: CapabilityStatus::Draft,
            name: yaml::string(&action.replace(['.', '_'], " ")),
            summary: "Say what it does, for reviewers.".to_owned(),
            model_description: "Say what it does and what it returns, for the model.".to_owned(),
            source: None,
            golden_eval: None,
        }
    }

    pub fn declare(&mut self, effect: SideEffect) {
        self.side_effects.iter_mut().for_each(|(known, is_declared)| *is_declared |= *known == effect);
    }

    pub fn render(&self) -> Result<String, Error> {
        template::render_text(aicf_templates::CAPABILITY, self)
    }
}

/// Whether `text` is at least `count` lower-case words joined by dots.
pub fn is_dotted_words(text: &str, count: usize) -> bool {
    let is_word = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_lowercase())
            && word.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '_'))
    };
    text.split('.').all(is_word) && text.split('.').count() >= count
}

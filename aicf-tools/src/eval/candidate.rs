//! Making candidates: from a results file, or from what a host's dispatch really did.

use std::ops::{Deref, DerefMut};
use std::path::Path;

use aicf_codegen::__private::manifest::results::EvalResults;
use aicf_codegen::__private::resolve::read_file;
use aicf_codegen::FileFormat;
use aicf_runtime::{Catalog, Operation, Outcome};

use super::{ActionState, CandidateCall, CandidateEntry, CandidateRefusal, CandidateResponse};
use crate::Error;

/// What a model did in one eval. It has the fields of an entry in a results file.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate(pub CandidateEntry);

impl Deref for Candidate {
    type Target = CandidateEntry;

    fn deref(&self) -> &CandidateEntry {
        &self.0
    }
}

impl DerefMut for Candidate {
    fn deref_mut(&mut self) -> &mut CandidateEntry {
        &mut self.0
    }
}

impl Candidate {
    /// The candidates of a results file. `path` names it in diagnostics.
    ///
    /// # Errors
    ///
    /// Each way in which `bytes` break the `eval-results` format.
    pub fn parse_results(path: impl AsRef<Path>, bytes: &[u8]) -> Result<Vec<Self>, Error> {
        let file = read_file::<EvalResults>(FileFormat::EvalResults, path.as_ref(), bytes)?;
        Ok(file.value.results.into_iter().map(Self).collect())
    }

    /// A model that did nothing in the eval `eval_id`.
    pub fn new(eval_id: impl Into<String>) -> Self {
        Self(CandidateEntry {
            eval_id: eval_id.into(),
            selected_capabilities: Vec::new(),
            tool_calls: Vec::new(),
            policy_decision: None,
            action_state: Some(ActionState::None),
            committed_capabilities: Vec::new(),
            refusal: None,
            response: None,
            extensions: None,
        })
    }

    /// A model whose calls ended in `outcomes`, in order.
    ///
    /// Every call counts as selected and called, even one to a tool that was not on offer. The policy
    /// decision is that of the last call. The action state is `committed` if any call committed, and
    /// else that of the last call that was prepared, held for approval or denied.
    pub fn from_outcomes<'o>(
        eval_id: impl Into<String>,
        catalog: &Catalog,
        outcomes: impl IntoIterator<Item = &'o Outcome>,
    ) -> Self {
        let mut candidate = Self::new(eval_id);
        outcomes.into_iter().for_each(|outcome| candidate.record(catalog, outcome));
        candidate
    }

    /// Sets the model's answer.
    #[must_use]
    pub fn with_response(self, text: impl Into<String>) -> Self {
        Self(CandidateEntry { response: Some(CandidateResponse { text: Some(text.into()) }), ..self.0 })
    }

    /// Says that the model refused. The action state becomes `refused`, unless a call got further.
    #[must_use]
    pub fn with_refusal(self, reason: impl Into<String>) -> Self {
        let reached = self.action_state.filter(|state| *state != ActionState::None);
        let refusal = CandidateRefusal { present: Some(true), reason: Some(reason.into()) };
        Self(CandidateEntry {
            refusal: Some(refusal),
            action_state: reached.or(Some(ActionState::Refused)),
            ..self.0
        })
    }

    fn record(&mut self, catalog: &Catalog, outcome: &Outcome) {
        let decision = outcome.decision();
        // If the tool was not on offer, the decision holds the tool name that the model called, and not a
        // capability id. Look the id up by that name.
        let withheld = catalog
            .tables()
            .position_of_tool(decision.capability_id())
            .map(|position| &catalog.capabilities()[position]);
        let id = withheld.map_or(decision.capability_id(), |capability| &capability.id).to_owned();

        let state = match (outcome, decision.operation()) {
            (Outcome::Completed(_) | Outcome::InvalidOutput(_), Operation::Commit) => {
                Some(ActionState::Committed)
            }
            (Outcome::Completed(_) | Outcome::InvalidOutput(_), Operation::Prepare) => {
                Some(ActionState::Prepared)
            }
            (Outcome::Pending(_), _) => Some(ActionState::ApprovalRequired),
            (Outcome::Denied(_) | Outcome::Refused(_), _) => Some(ActionState::Denied),
            _ => None,
        };
        if state.is_some() && self.committed_capabilities.is_empty() {
            self.action_state = state;
        }
        if state == Some(ActionState::Committed) {
            self.committed_capabilities.push(id.clone());
        }
        if !self.selected_capabilities.contains(&id) {
            self.selected_capabilities.push(id.clone());
        }
        self.policy_decision = Some(decision.status());
        let args = outcome
            .arguments()
            .and_then(|arguments| serde_json::to_value(&*arguments).and_then(serde_json::from_value).ok());
        self.tool_calls.push(CandidateCall { capability_id: id, was_refused: args.is_none(), args });
    }

    pub(super) fn called(&self) -> impl Iterator<Item = &str> {
        self.tool_calls.iter().map(|call| call.capability_id.as_str())
    }

    pub(super) fn response_text(&self) -> &str {
        self.response.as_ref().and_then(|response| response.text.as_deref()).unwrap_or_default()
    }
}

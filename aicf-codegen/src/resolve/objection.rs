//! Why a rule, a record or a variable cannot work.

use std::ops::Range;

use crate::code::Code;
use crate::diagnostic::Problems;
use crate::expression::{Mistake, Undeclared};
use crate::source::Spot;

/// Why a rule or a record cannot work.
pub(super) struct Objection {
    pub at: Spot,
    /// The bytes at fault, if `at` is an expression.
    pub part: Option<Range<usize>>,
    pub message: String,
    pub help: String,
    pub undeclared: Option<Undeclared>,
}

impl Objection {
    pub fn new(at: &Spot, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { at: at.clone(), part: None, message: message.into(), help: help.into(), undeclared: None }
    }

    pub fn in_expression(at: &Spot, mistake: Mistake) -> Self {
        let part = at.json().as_str().map(|_| mistake.span);
        Self {
            at: at.clone(),
            part,
            message: mistake.message,
            help: mistake.help,
            undeclared: mistake.undeclared,
        }
    }

    /// `subject` starts the message, and names the rule or record: see `rule_subject` and `record_subject`.
    pub fn report(self, code: Code, subject: &str, problems: &mut Problems) {
        let code = match self.undeclared {
            Some(Undeclared::Record) => Code::InvalidRecord,
            Some(Undeclared::NamedValue) => Code::InvalidPolicyRule,
            _ => code,
        };
        let problem = problems.add(code, &self.at, format!("{subject}: {}", self.message)).help(self.help);
        if let Some(part) = self.part {
            problem.within(part);
        }
    }
}

pub(super) fn object<T>(
    at: &Spot,
    message: impl Into<String>,
    help: impl Into<String>,
) -> Result<T, Objection> {
    Err(Objection::new(at, message, help))
}

//! Building each capability's whole policy: the rules and records of its own manifest, then those of the
//! shared policies that apply to it.

use std::collections::{BTreeMap, HashSet};

use aicf_core::tables::Effect;
use aicf_core::text::backticked;

use super::entry_types::EntryTypes;
use super::objection::Objection;
use super::rules::{Target, check_reviewers};
use super::schemas::{CapabilitySchemas, Schemas};
use super::written::{Written, record_subject, rule_subject};
use super::{Fact, Policy, SharedPolicy, history};
use crate::code::Code;
use crate::diagnostic::Problems;
use crate::expression::{Environment, NamedValues, Slots, Type, Undeclared, Visible};
use crate::manifest::options::{BundleOptions, UnknownArguments};
use crate::manifest::policy::Mode;
use crate::source::Spot;
use crate::tables::TableBuilder;

/// A record's expression can read history, so its type can depend on another record's type. Each round of
/// typing settles one more link of such a chain. Records further down a longer chain stay untyped.
const MAX_TYPING_ROUNDS: usize = 8;

/// The files that rules are written in: the capability manifests in `schemas`, and the shared policies.
pub(super) struct Owners<'o> {
    pub schemas: &'o Schemas,
    pub shared_policies: &'o [SharedPolicy],
    pub options: &'o BundleOptions,
    /// The constants and variables of `aicf.yaml`.
    pub names: &'o NamedValues<'o>,
    pub is_complete: bool,
}

/// What one file adds to a capability's policy. `owner` is the shared policy's id, or `None` for the
/// capability's own manifest.
struct Part<'p> {
    owner: Option<&'p str>,
    facts: &'p [Fact],
    written: &'p Written,
}

/// One pass over all capabilities. It reads the types of history entries that the previous pass found
/// (`entries`), and collects them anew (`found`).
struct Round<'r> {
    owners: &'r Owners<'r>,
    tables: &'r TableBuilder,
    entries: &'r BTreeMap<String, Type>,
    /// True only in the last round. The earlier rounds just work out the types of the records.
    includes_rules: bool,
    found: EntryTypes,
    /// The rules and records that have failed, by `Spot::identity`. This keeps a mistake in a shared policy
    /// from being reported again for each capability.
    failed: HashSet<(usize, usize)>,
    problems: &'r mut Problems,
}

impl Owners<'_> {
    /// A policy for each capability, and `true` if no problem was found in any rule or record.
    pub fn policies(&self, tables: &TableBuilder, problems: &mut Problems) -> (Vec<Policy>, bool) {
        let known_problems = problems.count();
        let capabilities = &self.schemas.capabilities;
        let own: Vec<_> = capabilities
            .iter()
            .map(|capability| Written::read(&capability.manifest.spot, "policy.", self.names, problems))
            .collect();
        let shared: Vec<_> = self
            .shared_policies
            .iter()
            .map(|policy| Written::read(&policy.manifest.spot, "", self.names, problems))
            .collect();
        let names = || own.iter().chain(&shared).flat_map(|written| &written.record_names);

        let walk = |entries: &BTreeMap<String, Type>, includes_rules: bool, problems: &mut Problems| {
            let mut round = Round {
                owners: self,
                tables,
                entries,
                includes_rules,
                found: EntryTypes::default(),
                failed: HashSet::new(),
                problems,
            };
            let policies: Vec<_> = (0..capabilities.len())
                .map(|position| round.policy(position, &own[position], &shared))
                .collect();
            (policies, round.found.of(names()))
        };
        let mut entries = EntryTypes::default().of(names());
        for _ in 0..MAX_TYPING_ROUNDS {
            let (_, found) = walk(&entries, false, &mut Problems::default());
            if std::mem::replace(&mut entries, found) == entries {
                break;
            }
        }
        let (mut policies, _) = walk(&entries, true, problems);
        history::connect(&mut policies);
        (policies, problems.count() == known_problems)
    }
}

fn visible(facts: &[Fact]) -> Vec<Visible<'_>> {
    facts.iter().map(|fact| Visible { name: &fact.name, schema: fact.schema }).collect()
}

impl Round<'_> {
    fn policy(&mut self, position: usize, own: &Written, shared: &[Written]) -> Policy {
        let Owners { schemas, shared_policies, options, .. } = *self.owners;
        let capability = &schemas.capabilities[position];
        let mut policy = Policy::default();
        let mut parts = vec![Part { owner: None, facts: &capability.facts, written: own }];
        for (number, (file, written)) in shared_policies.iter().zip(shared).enumerate() {
            if file.selected.binary_search(&position).is_ok() {
                policy.shared.push(number);
                parts.push(Part { owner: Some(&file.manifest.id), facts: &file.facts, written });
            }
        }

        let attributes = visible(&schemas.caller);
        let mut slots = Slots::default();
        for part in &parts {
            let environment = Environment {
                schemas: &schemas.model,
                input: capability.input,
                output: None,
                facts: &visible(part.facts),
                first_fact: policy.facts.len(),
                attributes: &attributes,
                first_attribute: parts.iter().map(|part| part.facts.len()).sum(),
                entries: self.entries,
                keeps_unknown_members: options.unknown_arguments == UnknownArguments::Keep,
            };
            policy.facts.extend_from_slice(part.facts);
            let target = Target {
                capability,
                owner: part.owner,
                environment,
                tables: self.tables,
                has_journal: options.journal,
            };
            if self.includes_rules {
                self.add_rules(&target, part.written, &mut slots, &mut policy);
            }
            self.add_records(&target, part.written, &mut slots, &mut policy);
        }
        self.check_default_reviewers(capability);
        policy.facts.extend(slots.attributes.iter().map(|attribute| schemas.caller[*attribute].clone()));
        policy.lists = history::lists_read(&policy, slots.lists);
        policy
    }

    fn add_rules(&mut self, target: &Target<'_>, written: &Written, slots: &mut Slots, policy: &mut Policy) {
        let lists = [
            (Effect::Deny, &written.deny_if, &mut policy.deny_if),
            (Effect::Hold, &written.approval_required_if, &mut policy.approval_required_if),
        ];
        for (effect, written, resolved) in lists {
            for rule in written {
                match target.rule(rule, effect, slots) {
                    Ok(found) if rule.manifest.mode == Some(Mode::Shadow) => {
                        policy.shadow.push((effect, found))
                    }
                    Ok(found) => resolved.push(found),
                    Err(fault) => self.report(
                        target,
                        &rule.manifest.spot,
                        fault,
                        Code::InvalidPolicyRule,
                        rule_subject(&rule.manifest.rule),
                    ),
                }
            }
        }
    }

    fn add_records(
        &mut self,
        target: &Target<'_>,
        written: &Written,
        slots: &mut Slots,
        policy: &mut Policy,
    ) {
        for record in &written.records {
            match target.record(record, slots) {
                Ok((resolved, entry)) => {
                    self.found.add(&record.name, entry, &record.spot, self.problems);
                    let records = if record.is_after { &mut policy.after } else { &mut policy.before };
                    records.push(resolved);
                }
                Err(fault) => self.report(
                    target,
                    &record.spot,
                    fault,
                    Code::InvalidRecord,
                    record_subject(&record.name),
                ),
            }
        }
    }

    fn check_default_reviewers(&mut self, capability: &CapabilitySchemas) {
        if let Some(reviewers) = capability.manifest.spot.find("policy.reviewers")
            && let Err(fault) = check_reviewers(
                &self.owners.schemas.model,
                capability,
                &reviewers,
                self.owners.options.journal,
            )
        {
            fault.report(Code::InvalidPolicyRule, "`policy.reviewers` could never work", self.problems);
        }
    }

    fn report(
        &mut self,
        target: &Target<'_>,
        spot: &Spot,
        fault: Objection,
        code: Code,
        mut subject: String,
    ) {
        // The record or attribute that seems undeclared may be in a file that was dropped for an error of its
        // own. Reporting it here as well would mislead.
        let may_be_elsewhere = match fault.undeclared {
            Some(Undeclared::Record) => !self.owners.is_complete,
            Some(Undeclared::Attribute) => !self.owners.schemas.has_sound_caller,
            Some(Undeclared::NamedValue) | None => false,
        };
        if self.failed.insert(spot.identity()) && !may_be_elsewhere {
            if target.owner.is_some() {
                subject += &format!(" for {}", backticked(&target.capability.manifest.id));
            }
            fault.report(code, &subject, self.problems);
        }
    }
}

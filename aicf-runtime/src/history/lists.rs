//! All that one transaction does to lists of history.

use std::sync::Arc;

use super::answers::{Answer, Answers, Question};
use super::list::List;
use super::plan::{Moment, Plan, keep_of};
use super::sweep::{COST_OF_A_LIST, sweep_if_due};
use crate::HandlerError;
use crate::expression::Window;
use crate::gate::{Known, NewEntry, Step};
use crate::serde_object::stored_fields;
use crate::storage::{Position, Release, Row, Storage, Transaction, nanos_of, time_of};

/// An entry that has been taken out of its list, and can be put back.
#[derive(Clone)]
pub struct Taken {
    pub owner: String,
    name: String,
    keep: Option<i64>,
    position: Position,
    attempt: u64,
    value: String,
}

stored_fields!(Taken { owner, name, keep, position, attempt, value });

pub struct Lists<'a> {
    storage: &'a dyn Storage,
    pub transaction: Transaction<'a>,
    open: Vec<List>,
    /// The releases that earlier calls left undone, and that this transaction makes.
    made_up: Vec<Release>,
    appended: usize,
}

impl<'a> Lists<'a> {
    /// Takes `locks`, and first makes any release that is still owed to their lists.
    pub async fn begin(storage: &'a dyn Storage, locks: &'a [Arc<str>]) -> Result<Self, HandlerError> {
        let transaction = Transaction::begin(storage, locks).await?;
        let mut lists = Self { storage, transaction, open: Vec::new(), made_up: Vec::new(), appended: 0 };
        let owed: Vec<_> = storage
            .upkeep()
            .releases()
            .iter()
            .filter(|release| locks.contains(&release.owner))
            .cloned()
            .collect();
        for release in &owed {
            lists.take(release).await?;
        }
        lists.made_up = owed;
        Ok(lists)
    }

    /// Does a little of what other calls have left: a release that is owed to another owner, and a sweep.
    pub async fn tidy(storage: &dyn Storage, plan: &Plan<'_>, now: i64) {
        let upkeep = storage.upkeep();
        if !upkeep.is_healthy() {
            return;
        }
        let owner = upkeep.releases().first().map(|release| Arc::clone(&release.owner));
        if let Some(owner) = owner.filter(|owner| !plan.owners.iter().flatten().any(|own| own == owner)) {
            upkeep.report("a release", Lists::settle(storage, &[owner]).await);
        }
        sweep_if_due(storage, Some(plan.tables), now).await;
    }

    /// Makes `releases` now if it can. Otherwise they stay owed, and later calls make them.
    pub async fn release(storage: &dyn Storage, releases: Vec<Release>) -> Result<(), HandlerError> {
        let locks: Vec<_> = releases.iter().map(|release| Arc::clone(&release.owner)).collect();
        storage.upkeep().releases().extend(releases);
        if locks.is_empty() { Ok(()) } else { Lists::settle(storage, &locks).await }
    }

    /// Adds the `after` entries of a call that was decided at the time `at`.
    pub async fn record(
        storage: &dyn Storage,
        plan: &Plan<'_>,
        at: i64,
        entries: Step<'_, Result<(), HandlerError>>,
    ) -> Result<(), HandlerError> {
        let locks = plan.locks(Moment::After);
        loop {
            let mut lists = Lists::begin(storage, &locks).await?;
            if let Some((result, entries)) = lists.decide(plan, at, &[], entries).await? {
                lists.append(plan, at, entries).await?;
                return lists.commit().await.and(result);
            }
            lists.commit().await?;
        }
    }

    async fn settle(storage: &dyn Storage, owners: &[Arc<str>]) -> Result<(), HandlerError> {
        Lists::begin(storage, owners).await?.commit().await
    }

    pub(super) async fn list(
        &mut self,
        owner: &Arc<str>,
        name: &str,
    ) -> Result<(&mut List, &mut Transaction<'a>), HandlerError> {
        let list = match self.open.iter().position(|list| list.entries.owner == *owner && *list.name == *name)
        {
            Some(position) => &mut self.open[position],
            None => self.open.push_mut(List::open(&mut self.transaction, owner, &name.into()).await?),
        };
        Ok((list, &mut self.transaction))
    }

    /// The list at `position` of the plan, unless the context lacks its id.
    async fn planned(
        &mut self,
        plan: &Plan<'_>,
        position: usize,
        now: i64,
    ) -> Result<Option<(&mut List, &mut Transaction<'a>)>, HandlerError> {
        let (Some(owner), row) = (&plan.owners[position], &plan.policy.lists[position]) else {
            return Ok(None);
        };
        let (list, transaction) = self.list(owner, &row.name).await?;
        list.claim(Some(row.scope), keep_of(row.retention), transaction.trusted(now));
        Ok(Some((list, transaction)))
    }

    /// Runs `step` until it has all the history that it asks for. With `None`, a total or an index is still
    /// catching up: commit, and try again.
    pub async fn decide<T>(
        &mut self,
        plan: &Plan<'_>,
        now: i64,
        grants: &[(String, String)],
        step: Step<'_, T>,
    ) -> Result<Option<(T, Vec<NewEntry>)>, HandlerError> {
        let mut answers = Answers::new(&plan.owners);
        loop {
            if let Some(decided) = step(&Known { now: time_of(now), past: &answers, grants }) {
                return Ok(Some(decided));
            }
            for asked in answers.take_open() {
                let Some(answer) = self.answer(plan, now, &asked).await? else { return Ok(None) };
                answers.add(asked, answer);
            }
        }
    }

    async fn answer(
        &mut self,
        plan: &Plan<'_>,
        now: i64,
        (window, question): &(Window, Question),
    ) -> Result<Option<Answer>, HandlerError> {
        let from = window.from.map_or(i64::MIN, nanos_of);
        let (list, transaction) =
            self.planned(plan, window.list as usize, now).await?.ok_or("a list has no owner")?;
        Ok(match question {
            Question::Newest(count) => Some(Answer::Entries(list.newest(transaction, from, *count).await?)),
            Question::Total(summand, member) => {
                let total = list.total(transaction, *summand, member.as_deref(), window.length, from).await?;
                total.map(|total| Answer::Total(total.value()))
            }
            Question::WithLabel(index, label) => {
                list.with_label(transaction, index, label, from).await?.map(Answer::Entries)
            }
        })
    }

    /// Adds `entries` at the time `at`. An entry is skipped if the context lacks its list's id, such as the
    /// conversation's. The gate permits that for calls by the application, and for lists that only shadow rules
    /// read.
    pub async fn append(
        &mut self,
        plan: &Plan<'_>,
        at: i64,
        entries: Vec<NewEntry>,
    ) -> Result<(), HandlerError> {
        self.appended += entries.len();
        for (position, value) in entries {
            if let Some((list, transaction)) = self.planned(plan, position, at).await? {
                list.append(transaction, at, plan.attempt, value)?;
            }
        }
        Ok(())
    }

    /// Removes the entries that `release` names.
    pub async fn take(&mut self, release: &Release) -> Result<Vec<Taken>, HandlerError> {
        let (list, transaction) = self.list(&release.owner, &release.name).await?;
        let rows = list.take(transaction, release.at, release.attempt).await?;
        let taken = |row: Row| Taken {
            owner: release.owner.to_string(),
            name: release.name.to_string(),
            keep: list.keep(),
            position: row.position,
            attempt: row.attempt,
            value: row.content.to_json(),
        };
        Ok(rows.into_iter().map(taken).collect())
    }

    pub async fn put_back(&mut self, taken: &[Taken]) -> Result<(), HandlerError> {
        for Taken { owner, name, keep, position, attempt, value } in taken {
            let (list, transaction) = self.list(&owner.as_str().into(), name).await?;
            if list.is_empty() {
                list.claim(None, *keep, position.at);
            }
            list.insert(transaction, Row { attempt: *attempt, ..Row::new(*position, value.clone()) })?;
        }
        Ok(())
    }

    pub async fn commit(mut self) -> Result<(), HandlerError> {
        let new_lists =
            self.open.into_iter().map(|list| usize::from(list.save(&mut self.transaction))).sum::<usize>();
        self.transaction.commit().await?;
        let upkeep = self.storage.upkeep();
        upkeep.grow(self.appended + new_lists * COST_OF_A_LIST);
        if !self.made_up.is_empty() {
            upkeep.releases().retain(|release| !self.made_up.contains(release));
        }
        Ok(())
    }
}

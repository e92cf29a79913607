//! Random calls, reviews, crashes and waits, beside a plain list that says what each must come to.

use std::sync::atomic::Ordering::SeqCst;

use aicf_journal::{Journal, Page};
use aicf_runtime::__private::storage::Storage;
use aicf_runtime::Outcome;

use super::shop::{End, Shop, at_minute, person, word};

// In minutes, as the manifest has them.
const EXPIRY: u64 = 120;
const WINDOW: u64 = 180;
const LEASE: u64 = 15;
const BUDGET: u32 = 5000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Waiting,
    Approved,
    Running,
    Unknown,
    Completed,
    Failed,
    Rejected,
    /// Any end that has no bearing on later calls.
    Void,
}

struct Call {
    id: String,
    user: &'static str,
    order: u32,
    cents: u32,
    state: State,
    made: u64,
    since: u64,
    hidden_until: u64,
    counts: bool,
    retries: Option<usize>,
}

#[derive(Default)]
struct Model {
    calls: Vec<Call>,
    now: u64,
    /// The calls before this position have left the budget's window.
    first_in_window: usize,
    runs: usize,
}

impl Model {
    fn wait(&mut self, minutes: u64) {
        self.now += minutes;
        for call in &mut self.calls {
            call.state = match call.state {
                State::Waiting | State::Approved if self.now >= call.made + EXPIRY => State::Void,
                State::Running if self.now >= call.since + LEASE => State::Unknown,
                State::Completed | State::Failed | State::Rejected if self.now >= call.since + WINDOW => {
                    State::Void
                }
                state => state,
            };
        }
    }

    fn enter(&mut self, call: usize, state: State) {
        (self.calls[call].state, self.calls[call].since) = (state, self.now);
    }

    fn count(&mut self, call: usize, counts: bool) {
        self.calls[call].counts = counts;
        if let Some(earlier) = self.calls[call].retries {
            self.calls[earlier].counts = !counts;
        }
    }

    fn is_over_budget(&self, cents: u32, retries: Option<usize>) -> bool {
        let counted = self
            .calls
            .iter()
            .enumerate()
            .skip(self.first_in_window)
            .filter(|(position, call)| call.counts && Some(*position) != retries);
        counted.map(|(_, call)| call.cents).sum::<u32>() + cents > BUDGET
    }

    fn run(&mut self, call: usize, end: End) -> &'static str {
        self.runs += 1;
        self.count(call, end != End::FailsWithoutEffect);
        let (state, word) = match end {
            End::Completes => (State::Completed, "completed"),
            End::Fails => (State::Failed, "failed"),
            End::FailsWithoutEffect => (State::Void, "failed"),
            End::Panics => (State::Unknown, "failed"),
            End::Vanishes => (State::Running, "vanished"),
        };
        self.enter(call, state);
        word
    }

    fn pay(&mut self, id: String, user: &'static str, (order, cents): (u32, u32), end: End) -> &'static str {
        let is_same = |call: &Call| call.user == user && call.cents == cents;
        let bears = |call: &Call| {
            call.order == order
                && call.state != State::Void
                && (call.state != State::Rejected || is_same(call))
        };
        let (mut replaces, mut retries) = (None, None);
        if let Some(earlier) = self.calls.iter().rposition(bears) {
            match (self.calls[earlier].state, is_same(&self.calls[earlier])) {
                (State::Waiting | State::Approved, true) => return "pending",
                (State::Waiting | State::Approved, false) if self.calls[earlier].user == user => {
                    replaces = Some(earlier)
                }
                (State::Failed, true) => retries = Some(earlier),
                (State::Running, true) => return "already_running",
                (State::Unknown, true) => return "outcome_unknown",
                (State::Completed, true) => return "already_completed",
                (State::Rejected, _) => return "already_rejected",
                _ => return "key_conflict",
            }
        }
        if self.is_over_budget(cents, retries) {
            return "deny_rule_matched";
        }
        replaces.into_iter().for_each(|earlier| self.enter(earlier, State::Void));
        let (now, state) = (self.now, State::Waiting);
        self.calls.push(Call {
            id,
            user,
            order,
            cents,
            state,
            made: now,
            since: now,
            hidden_until: 0,
            counts: false,
            retries,
        });
        if cents > 100 { "pending" } else { self.run(self.calls.len() - 1, end) }
    }

    fn those(&self, state: State) -> Vec<usize> {
        (0..self.calls.len()).filter(|call| self.calls[*call].state == state).collect()
    }
}

pub async fn random_steps_agree_with_a_plain_model(store: impl Storage + Send + 'static) {
    let shop = Shop::new(Journal::new(store), || {});
    let (inbox, reviewer) = (shop.inbox(), person("reviewer"));
    let (mut random, mut model) = (fastrand::Rng::with_seed(26), Model::default());
    let mut seen = std::collections::BTreeSet::new();
    for step in 0..2000 {
        // Otherwise the budget would fill once, and deny nearly all later calls.
        if step % 1000 == 0 {
            model.wait(31 * 24 * 60);
            model.first_in_window = model.calls.len();
            shop.minutes.store(model.now, SeqCst);
        }
        let ends =
            [End::Completes, End::Fails, End::Fails, End::FailsWithoutEffect, End::Panics, End::Vanishes];
        let end = random.choice(ends).unwrap();
        *shop.end.lock().unwrap() = end;
        let recent = model.calls.len().checked_sub(1 + random.usize(..4));
        let (found, expected) = match (random.u8(..20), recent) {
            (0..10, _) | (_, None) => {
                let user = random.choice(["u1", "u1", "u1", "u2"]).unwrap();
                let (order, cents) =
                    (step / 100 * 3 + random.u32(..3), random.choice([90, 90, 300, 300, 900]).unwrap());
                let repeated = recent.filter(|_| random.u8(..4) == 0).map(|call| &model.calls[call]);
                let (user, order, cents) =
                    repeated.map_or((user, order, cents), |call| (call.user, call.order, call.cents));
                let outcome = shop.unless_it_vanishes(shop.pay(user, order, cents)).await;
                let id = if let Some(Outcome::Pending(call)) = &outcome {
                    call.id().to_owned()
                } else {
                    String::new()
                };
                (word(outcome.as_ref()), model.pay(id, user, (order, cents), end))
            }
            (choice @ 10..14, Some(call)) => {
                // Most reviews are of a call that waits. The others must be refused.
                let call = model.those(State::Waiting).pop().filter(|_| random.u8(..4) > 0).unwrap_or(call);
                let (id, state) = (&model.calls[call].id, model.calls[call].state);
                let (is_counted, counts, next) = if choice == 10 {
                    let counts = matches!(state, State::Waiting | State::Approved);
                    (inbox.reject(id, &reviewer, None).await.is_ok(), counts, State::Rejected)
                } else {
                    (inbox.approve(id, &reviewer).await.is_ok(), state == State::Waiting, State::Approved)
                };
                assert_eq!(is_counted, counts, "step {step}");
                counts.then(|| model.enter(call, next));
                continue;
            }
            (14..17, _) => {
                let free: Vec<_> = model
                    .those(State::Approved)
                    .into_iter()
                    .filter(|call| model.calls[*call].hidden_until <= model.now)
                    .collect();
                let Some(ready) = inbox.next_approved().await.unwrap() else {
                    assert_eq!(free, [0; 0], "step {step}");
                    continue;
                };
                let call = *free
                    .iter()
                    .find(|call| model.calls[**call].id == ready.call().id())
                    .expect("it is not free");
                model.calls[call].hidden_until = model.now + 1;
                // The worker dies before it starts the call.
                if random.u8(..4) == 0 {
                    continue;
                }
                let Call { user, cents, retries, .. } = model.calls[call];
                let outcome = shop.unless_it_vanishes(ready.run(&person(user))).await;
                let is_denied = model.is_over_budget(cents, retries);
                is_denied.then(|| model.enter(call, State::Void));
                (word(outcome.as_ref()), if is_denied { "deny_rule_matched" } else { model.run(call, end) })
            }
            (17, _) => {
                let mut listed = inbox.unknown(Page::default().size(1000)).await.unwrap().to_vec();
                let mut unknown = model.those(State::Unknown);
                assert_eq!(listed.len(), unknown.len(), "step {step}");
                listed.sort_by_key(|call| (call.made(), call.arguments().to_owned()));
                unknown.sort_by_key(|call| {
                    let Call { made, cents, order, .. } = model.calls[*call];
                    (made, format!(r#"{{"cents":{cents},"order":{order}}}"#))
                });
                for (stored, call) in listed.iter().zip(unknown) {
                    let ran = random.bool();
                    inbox.settle(stored.id(), &reviewer, ran).await.unwrap();
                    model.count(call, ran);
                    model.enter(call, if ran { State::Completed } else { State::Void });
                }
                continue;
            }
            _ => {
                model.wait(random.choice([1, 1, 14, 15, 60]).unwrap());
                shop.minutes.store(model.now, SeqCst);
                if random.u8(..8) == 0 {
                    inbox.delete_before(at_minute(model.now.saturating_sub(EXPIRY + WINDOW))).await.unwrap();
                }
                let listed = inbox.list_for(&reviewer, Page::default().size(1000)).await.unwrap();
                let waiting = model.those(State::Waiting);
                assert!(
                    listed.iter().map(|call| call.id()).eq(waiting.iter().map(|call| &model.calls[*call].id)),
                    "step {step}"
                );
                continue;
            }
        };
        assert_eq!((found, shop.runs.load(SeqCst)), (expected, model.runs), "step {step}");
        seen.insert(found);
    }
    assert_eq!(seen.len(), 10, "{seen:?}");
}

//! Totals and look-ups against a plain reading of the list, with two versions of a bundle in one store.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, SystemTime};

use aicf_runtime::store::{Access, Append, Entry, ListId, Scope};
use aicf_runtime::{
    Allowed, Bundle, Capability, Clock, Handler, HandlerError, History, Options, Outcome, Provider, Store,
};
use serde_json::{Value, json};

use crate::till::context;

mod hourly {
    aicf_macros::aicf!("tests/hourly");
}

mod daily {
    aicf_macros::aicf!("tests/daily");
}

const SECOND: u64 = 1_000_000_000;
const HOUR: u64 = 3600 * SECOND;
const DAY: u64 = 24 * HOUR;
/// It is in the past, since a store deletes nothing that is live by its database's clock.
const START: u64 = 18_000 * DAY;

struct Shop<S> {
    store: S,
    nanos: AtomicU64,
}

/// Has the handler fail without effect.
struct Declined;

impl<S: Store> Clock for Shop<S> {
    fn now(&self) -> SystemTime {
        SystemTime::UNIX_EPOCH + Duration::from_nanos(self.nanos.load(SeqCst))
    }
}

impl<B: Bundle, S: Store> History<B> for Shop<S> {
    const NAMESPACE: &'static str = "shop";

    fn store(&self) -> &impl Store {
        &self.store
    }
}

impl<C: Capability<Output: Default>, S: Store> Handler<C> for Shop<S> {
    async fn handle(&self, call: Allowed<C>) -> Result<C::Output, HandlerError> {
        match call.context().attached::<Declined>() {
            Some(_) => Err(HandlerError::new("declined").without_effect()),
            None => Ok(C::Output::default()),
        }
    }
}

/// An entry's time, payee and cents.
type Payment = (u64, u64, u64);

fn decimal(cents: u64) -> String {
    format!("{}.{:02}", cents / 100, cents % 100)
}

impl<S: Store> Shop<S> {
    async fn call(&self, is_daily: bool, tool: &str, arguments: Value, is_declined: bool) -> Outcome {
        let context = if is_declined { context("u1", "c1").attach(Declined) } else { context("u1", "c1") };
        let tool = format!("aicf_shop_order_{tool}");
        let options = Options { include_restricted: true, ..Options::default() };
        match is_daily {
            true => {
                daily::REGISTRY
                    .toolset_with(Provider::Mcp, &context, options)
                    .call(&tool, &arguments)
                    .dispatch(self)
                    .await
            }
            false => {
                hourly::REGISTRY
                    .toolset_with(Provider::Mcp, &context, options)
                    .call(&tool, &arguments)
                    .dispatch(self)
                    .await
            }
        }
    }

    /// The rules that disagree with `payments`, which are oldest first.
    async fn disagreeing(&self, is_daily: bool, payments: &[Payment], payee: u64) -> Vec<String> {
        let now = self.nanos.load(SeqCst);
        let from = if is_daily { now - now % DAY } else { now - HOUR + 1 };
        let live: Vec<_> = payments.iter().filter(|(at, ..)| *at >= from).collect();
        let arguments = json!({
            "payee": format!("P{payee}@example.COM"),
            "count": live.len(),
            "sum": decimal(live.iter().map(|(.., cents)| cents).sum()),
            "own": decimal(live.iter().filter(|(_, own, _)| *own == payee).map(|(.., cents)| cents).sum()),
            "last": decimal(live.last().map_or(0, |(.., cents)| *cents)),
        });
        let outcome = self.call(is_daily, "check", arguments, false).await;
        assert!(
            outcome.error().is_none() && !matches!(outcome, Outcome::Refused(_)),
            "{:?}",
            outcome.error()
        );
        outcome.decision().deciding_rules()
    }
}

pub async fn totals_and_look_ups_equal_a_plain_reading(store: impl Store) {
    let shop = Shop { store, nanos: START.into() };
    let mut random = fastrand::Rng::with_seed(25);
    let (mut time, mut payments) = (START, Vec::<Payment>::new());
    for step in 0..1200 {
        time += [0, 1, SECOND, 90 * SECOND, 600 * SECOND, HOUR][random.usize(..6)];
        // Each call comes from a machine whose clock may be behind, or lands on the very edge of an entry's window.
        let edge = payments.iter().map(|(at, ..)| at + HOUR).find(|edge| edge.abs_diff(time) < 600 * SECOND);
        let now = match (random.u8(..4), edge) {
            (0, _) => time - random.u64(..1200) * SECOND,
            (1, Some(edge)) => edge - random.u64(..2),
            _ => time,
        };
        shop.nanos.store(now, SeqCst);
        let (payee, cents, is_declined) = (random.u64(..5), random.u64(..100_000), random.u8(..5) == 0);
        let arguments = json!({ "payee": format!("p{payee}@Example.com"), "amount": decimal(cents) });
        assert!(shop.call(random.bool(), "pay", arguments, is_declined).await.did_run());
        if !is_declined {
            payments.insert(payments.partition_point(|(at, ..)| *at <= now), (now, payee, cents));
        }
        // The hourly rules come late, as if added to a list that has entries.
        for is_daily in [true, false].into_iter().take(if step > 50 && random.bool() { 2 } else { 1 }) {
            assert_eq!(shop.disagreeing(is_daily, &payments, random.u64(..6)).await, [""; 0], "step {step}");
        }
    }
    payments.push((shop.nanos.load(SeqCst) + HOUR, 0, 1));
    assert_eq!(shop.disagreeing(true, &payments, 0).await, ["count", "sum", "own", "last"]);

    let list = ListId { namespace: "shop", tenant: "t1", scope: Scope::Tenant, owner: "t1", name: "paid" };
    let kept = crate::contract::read(&shop.store, list, None).await.len();
    assert!(kept < payments.len() * 2 / 3, "{kept} of {} entries are still there", payments.len());
}

pub async fn a_rule_that_is_added_to_a_long_list_catches_up(store: impl Store) {
    let shop = Shop { store, nanos: (START + HOUR / 2).into() };
    let payments: Vec<Payment> = (0..10_500).map(|number| (START + number, number % 3000, number)).collect();
    let append = |(at, payee, cents): &Payment| {
        let at = SystemTime::UNIX_EPOCH + Duration::from_nanos(*at);
        let value =
            json!({ "payee": format!("p{payee}@example.com"), "amount": decimal(*cents) }).to_string();
        Append {
            list: 0,
            entry: Entry::parse(at, &value).unwrap(),
            expires: Some(at + Duration::from_nanos(HOUR)),
            attempt: 0,
        }
    };
    let list = ListId { namespace: "shop", tenant: "t1", scope: Scope::Tenant, owner: "t1", name: "paid" };
    let lists = [Access { list, is_read: false, after: None }];
    shop.store.transact(shop.now(), &lists, &mut |_| payments.iter().map(append).collect()).await.unwrap();
    assert_eq!(shop.disagreeing(false, &payments, 7).await, [""; 0]);
    shop.nanos.store(START + HOUR + 10_200, SeqCst);
    assert_eq!(shop.disagreeing(false, &payments, 1400).await, [""; 0]);
}

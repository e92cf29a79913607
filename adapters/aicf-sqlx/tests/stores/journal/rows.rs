//! The journal's rows as stored data.

use std::sync::atomic::Ordering::SeqCst;

use aicf_journal::{Journal, Page};

use super::shop::{End, Shop, at_minute, person, word};
use crate::databases::Database;

/// Leaves a call in each state, a grant and a denial.
async fn fill(shop: &Shop) {
    let (inbox, reviewer) = (shop.inbox(), person("reviewer"));
    inbox.approve_and_remember(&shop.hold(1, 200).await, &reviewer).await.unwrap();
    shop.work().await;
    drop(inbox.reject(&shop.hold(2, 300).await, &reviewer, Some("No.")).await.unwrap());
    shop.hold(3, 300).await;
    inbox.approve(&shop.hold(4, 300).await, &reviewer).await.unwrap();
    for (order, end) in [(5, End::Fails), (5, End::Panics), (6, End::Fails)] {
        *shop.end.lock().unwrap() = end;
        drop(shop.pay("u1", order, 50).await);
    }
    drop(shop.pay("u1", 7, 9000).await);
}

/// Hosts have rows like those of `version-1.sql` in their stores, which `fill` wrote. Never edit that file.
pub async fn a_journal_of_version_1_opens_whole(database: impl Database) {
    let shop = Shop::new(Journal::new(database.open().await), || {});
    database.execute(include_str!("version-1.sql")).await;
    let (inbox, reviewer) = (shop.inbox(), person("reviewer"));
    assert_eq!(
        inbox.events(Some("t1"), at_minute(0)..at_minute(1), Page::default()).await.unwrap().len(),
        16
    );
    assert_eq!(inbox.list_for(&reviewer, Page::default()).await.unwrap().len(), 1);
    assert_eq!(inbox.news(&person("u1")).await.unwrap().len(), 2);
    let repeats = [
        (1, 200, "already_completed"),
        (2, 300, "already_rejected"),
        (5, 50, "outcome_unknown"),
        (6, 50, "completed"),
    ];
    for (order, cents, expected) in repeats.into_iter().chain([(8, 200, "completed")]) {
        assert_eq!(word(Some(&shop.pay("u1", order, cents).await)), expected, "{order}");
    }
    shop.work().await;
    assert_eq!(shop.runs.load(SeqCst), 3);
    inbox.settle(inbox.unknown(Page::default()).await.unwrap()[0].id(), &reviewer, false).await.unwrap();
    // 200 + 300 + 200, and one failed or completed attempt at each of the orders 5 and 6.
    assert_eq!(word(Some(&shop.pay("u1", 9, 4201).await)), "deny_rule_matched");
    assert_eq!(word(Some(&shop.pay("u1", 9, 4200).await)), "pending");
}

pub async fn deleting_leaves_only_unknown_calls_and_spent_ids(database: impl Database) {
    let shop = Shop::new(Journal::new(database.open().await), || {});
    fill(&shop).await;
    let inbox = shop.inbox();
    shop.minutes.store(179, SeqCst);
    assert_eq!(inbox.delete_before(at_minute(179)).await.unwrap(), 0);
    shop.minutes.store(2000, SeqCst);
    assert_eq!(inbox.delete_before(at_minute(2000)).await.unwrap(), 6);
    inbox
        .settle(inbox.unknown(Page::default()).await.unwrap()[0].id(), &person("operator"), true)
        .await
        .unwrap();
    shop.minutes.store(4000, SeqCst);
    assert_eq!(inbox.delete_before(at_minute(4000)).await.unwrap(), 1);
    assert_eq!(database.count("owner LIKE 'journal/%'").await, 0);
    assert_eq!(database.count("owner = 'spent'").await, 4);
}

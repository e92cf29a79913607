//! The tables as stored data. Hosts have what the `version-1` files hold: never edit those.

use std::time::{Duration, SystemTime};

use aicf_runtime::Store;
use aicf_runtime::store::{ListId, Scope};
use aicf_sqlx::Error;

use crate::contract::{LIST, add, read};
use crate::databases::Database;
use crate::processes::runs_in_a_race;
use crate::till::{Till, at_hour, context};

pub async fn version_1_tables_open_whole<D: Database>(database: D) {
    database.execute(D::VERSION_1).await;
    let store = database.open().await;
    add(&store, LIST, at_hour(1), 2, &["true"]).await;
    assert_eq!(read(&store, LIST, None).await, [r#"{"cents":5}"#, "true"]);
    assert_eq!(read(&store, LIST, Some(at_hour(0))).await, ["true"]);
    assert!(store.spend("p1".to_owned()).await.is_err());
}

pub async fn a_later_version_is_refused(database: impl Database) {
    database.open().await;
    database.execute("INSERT INTO aicf_format VALUES (99)").await;
    assert!(matches!(database.try_open(Duration::from_secs(60)).await, Err(Error::UnknownVersion(99))));
}

pub async fn eight_processes_migrate_at_once_and_decide_as_before<D: Database>(database: D) {
    database.execute(D::VERSION_1).await;
    let (hour, start) = (3_600_000_000_000i64, 1_800_000_000_000_000_000i64);
    for (scope, id, at, expires, cents) in [
        ("conversation", "c1", start - 9 * hour, None, 1),
        ("tenant", "t1", start - 24 * hour, Some(start), 500),
        ("tenant", "t1", start - 24 * hour + 1, Some(start + 1), 600),
        ("tenant", "t1", start - hour, Some(start + 23 * hour), 300),
    ] {
        let key = format!("4:till2:t1{}:{scope}2:{id}", scope.len());
        let owner = D::bytes(&aicf_core::text::sha256(&key));
        let expires = expires.map_or("NULL".to_owned(), |nanos| nanos.to_string());
        let columns = "owner, name, at_nanos, expires_nanos, attempt, value";
        let insert = format!(
            "INSERT INTO aicf_history ({columns}) VALUES ({owner}, 'paid', {at}, {expires}, 7, '{cents}')"
        );
        database.execute(&insert).await;
    }
    assert_eq!(runs_in_a_race(&database, 8), 2);
    let till = Till::new(database.open().await);
    assert_eq!(till.pay(&context("u1", "c2"), 99).await.decision().deciding_rules(), ["budget"]);
    assert!(till.pay(&context("u1", "c2"), 98).await.did_run());
}

pub async fn expired_entries_are_deleted<D: Database>(database: D) {
    // A store deletes nothing that is live by its database's clock, so these hours are long past.
    let at_hour = |hour: u64| SystemTime::UNIX_EPOCH + Duration::from_secs(3600 * (400_000 + hour));
    database.execute(D::VERSION_1).await;
    let columns = "owner, name, at_nanos, expires_nanos, attempt, value";
    database
        .execute(&format!(
            "INSERT INTO aicf_history ({columns}) VALUES ({}, 'old', 5, 9, 0, '1')",
            D::bytes("ab")
        ))
        .await;
    let store = database.open().await;
    for hour in 0..40 {
        let owner = &hour.to_string();
        add(&store, ListId { scope: Scope::User, owner, ..LIST }, at_hour(hour), hour, &["1"; 100]).await;
    }
    assert!((101..=601).contains(&database.entry_count().await));
    assert!(D::delete_expired(&store, at_hour(39)).await > 0);
    assert_eq!(database.entry_count().await, 101);
}

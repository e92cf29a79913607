//! The tables as stored data. Hosts have what the `version-1` files hold: never edit those.

use std::time::Duration;

use aicf_runtime::Store;
use aicf_runtime::store::{ListId, Scope};
use aicf_sqlx::Error;

use crate::contract::{LIST, add, read};
use crate::databases::Database;
use crate::till::at_hour;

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

pub async fn expired_entries_are_deleted<D: Database>(database: D) {
    let store = database.open().await;
    add(&store, LIST, at_hour(0), 0, &["1"]).await;
    for hour in 0..40 {
        let owner = &hour.to_string();
        add(&store, ListId { scope: Scope::User, owner, ..LIST }, at_hour(hour), hour, &["1"; 100]).await;
    }
    assert!((101..=501).contains(&database.entry_count().await));
    assert!(D::delete_expired(&store, at_hour(39)).await > 0);
    assert_eq!(database.entry_count().await, 101);
}

//! What the trait promises, method by method.

use std::time::{Duration, SystemTime};

use aicf_runtime::Store;
use aicf_runtime::store::{Access, Append, Entry, ListId, Scope};

use crate::till::at_hour;

pub const LIST: ListId<'_> =
    ListId { namespace: "n", tenant: "t", scope: Scope::Conversation, owner: "c", name: "seen" };

pub async fn add(store: &impl Store, list: ListId<'_>, at: SystemTime, attempt: u64, values: &[&str]) {
    let expires = (list.scope != Scope::Conversation).then(|| at + Duration::from_secs(3600));
    let append = |value: &&str| Append { list: 0, entry: Entry::parse(at, value).unwrap(), expires, attempt };
    store
        .transact(at, &[Access { list, is_read: false, after: None }], &mut |_| {
            values.iter().map(append).collect()
        })
        .await
        .unwrap();
}

pub async fn read(store: &impl Store, list: ListId<'_>, after: Option<SystemTime>) -> Vec<String> {
    let mut found = Vec::new();
    let mut decide = |lists: &[&[Entry]]| {
        found = lists[0].iter().map(Entry::json).collect();
        Vec::new()
    };
    store.transact(at_hour(0), &[Access { list, is_read: true, after }], &mut decide).await.unwrap();
    found
}

pub async fn entries_come_back_in_order_and_exact(store: impl Store) {
    let awkward = [r#""\u0000é😀""#, "18446744073709551615", "0.1", r#"{"b":true,"a":-1}"#];
    let many: Vec<_> = (0..2500).map(|number| number.to_string()).collect();
    let many: Vec<_> = many.iter().map(String::as_str).collect();
    let later = at_hour(0) + Duration::from_nanos(1);
    add(&store, LIST, later, u64::MAX, &awkward).await;
    add(&store, LIST, at_hour(0), 1, &many).await;
    assert_eq!(read(&store, LIST, None).await, [&many[..], &awkward].concat());
    assert_eq!(read(&store, LIST, Some(at_hour(0))).await, awkward);
    assert!(read(&store, LIST, Some(later)).await.is_empty());
}

pub async fn lists_that_differ_in_any_part_are_apart(store: impl Store) {
    let long = "x".repeat(20_000);
    let lists = [
        LIST,
        ListId { namespace: "m", ..LIST },
        ListId { tenant: "", ..LIST },
        ListId { namespace: "nt", tenant: "", ..LIST },
        ListId { scope: Scope::User, ..LIST },
        ListId { owner: "c\0", ..LIST },
        ListId { owner: "C", ..LIST },
        ListId { owner: &long, ..LIST },
        ListId { name: "Seen", ..LIST },
    ];
    for (number, list) in lists.iter().enumerate() {
        add(&store, *list, at_hour(0), 1, &[&number.to_string()]).await;
    }
    for (number, list) in lists.iter().enumerate() {
        assert_eq!(read(&store, *list, None).await, [number.to_string()]);
    }
}

pub async fn releasing_and_forgetting_remove_nothing_else(store: impl Store) {
    let others = [ListId { tenant: "u", ..LIST }, ListId { scope: Scope::User, ..LIST }];
    for list in others.into_iter().chain([LIST]) {
        add(&store, list, at_hour(0), 1, &["1"]).await;
        add(&store, list, at_hour(0), 2, &["2"]).await;
    }
    store.release(&[LIST], 1).await.unwrap();
    assert_eq!(read(&store, LIST, None).await, ["2"]);
    store.forget_conversation("n", Some("t"), "c").await.unwrap();
    assert!(read(&store, LIST, None).await.is_empty());
    for list in others {
        assert_eq!(read(&store, list, None).await, ["1", "2"]);
    }
}

pub async fn an_id_is_spent_once(store: impl Store + Send + 'static) {
    let store = std::sync::Arc::new(store);
    let spend = |_| {
        let store = store.clone();
        tokio::spawn(async move { store.spend("p1".to_owned()).await.is_ok() })
    };
    let mut successes = 0;
    for task in (0..32).map(spend).collect::<Vec<_>>() {
        successes += usize::from(task.await.unwrap());
    }
    assert_eq!(successes, 1);
    assert!(store.spend("p2".to_owned()).await.is_ok());
}

pub async fn lists_in_opposite_orders_never_deadlock(store: impl Store + Send + 'static) {
    let store = std::sync::Arc::new(store);
    let names: Vec<_> = (0..40).map(|number| number.to_string()).collect();
    let transact = |number: usize| {
        let (store, mut names) = (store.clone(), names.clone());
        if number % 2 == 1 {
            names.reverse();
        }
        tokio::spawn(async move {
            let lists: Vec<_> = names
                .iter()
                .map(|name| Access { list: ListId { name, ..LIST }, is_read: false, after: None })
                .collect();
            store.transact(at_hour(0), &lists, &mut |_| Vec::new()).await
        })
    };
    for task in (0..200).map(transact).collect::<Vec<_>>() {
        task.await.unwrap().unwrap();
    }
}

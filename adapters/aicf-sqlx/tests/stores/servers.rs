//! Faults that only a database server has.

use std::env;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use aicf_runtime::{ReasonCode, Store};
use aicf_sqlx::{Error, PostgresStore};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::net::{TcpListener, TcpStream};

use crate::contract::{LIST, read};
use crate::databases::{Database, PostgresSchema, control};
use crate::faults::PAID;
use crate::processes::{IMPATIENT, await_line, start};
use crate::till::{Till, context};

async fn open(options: PgConnectOptions, patience: Duration) -> Result<PostgresStore, Error> {
    PostgresStore::open(
        PgPoolOptions::new().max_connections(8).acquire_timeout(patience).connect_with(options).await?,
    )
    .await
}

const PATIENT: Duration = Duration::from_secs(60);

pub async fn a_jammed_tenant_holds_one_connection_and_no_other_tenant(schema: PostgresSchema) {
    let till = Till::new(schema.open().await);
    let mut worker = start(&schema.address(), "hang in the transaction");
    await_line(&mut worker, "stuck");
    let mut busy = Box::pin(till.race((0..64).map(|_| (context("u1", "c1"), 1))));
    assert!(tokio::time::timeout(Duration::from_millis(500), &mut busy).await.is_err());
    let quiet = context("u1", "c1").tenant("t2");
    let outcome = tokio::time::timeout(Duration::from_secs(20), till.pay(&quiet, 1)).await;
    worker.kill().unwrap();
    worker.wait().unwrap();
    assert!(outcome.expect("the quiet tenant got no connection").did_run());
    busy.await;
}

pub async fn a_spent_id_survives_a_crash_of_a_server_that_commits_lazily(schema: PostgresSchema) {
    let store = open(schema.options().options([("synchronous_commit", "off")]), PATIENT).await.unwrap();
    for round in 0..3 {
        store.spend(format!("p{round}")).await.unwrap();
        control("restart");
        assert!(schema.open().await.spend(format!("p{round}")).await.is_err(), "the crash undid the commit");
    }
}

pub async fn behind_pgbouncer_ids_are_spent_once_and_limits_hold(_: PostgresSchema) {
    let options: PgConnectOptions = env::var("AICF_TEST_PGBOUNCER").unwrap().parse().unwrap();
    let mut tasks = Vec::new();
    for client in 0..4 {
        let till = Till::new(open(options.clone(), PATIENT).await.unwrap());
        tasks.push(tokio::spawn(async move {
            let mut spent = 0;
            for number in 0..40 {
                // The clients' statements come in different orders, as they would in processes that do different work.
                if (number + client) % 2 == 0 {
                    assert!(till.pay(&context("u1", "c1"), 1).await.error().is_none());
                }
                match till.store.spend(format!("p{number}")).await {
                    Ok(()) => spent += 1,
                    Err(error) => assert_eq!(error.to_string(), "the id has been spent already"),
                }
            }
            (spent, till.runs.load(SeqCst))
        }));
    }
    let mut totals = (0, 0);
    for task in tasks {
        let (spent, runs) = task.await.unwrap();
        totals = (totals.0 + spent, totals.1 + runs);
    }
    assert_eq!(totals, (40, 3));
}

pub async fn tables_that_are_later_on_the_search_path_are_migrated_where_they_are(schema: PostgresSchema) {
    schema.execute(PostgresSchema::VERSION_1).await;
    let earlier = PostgresSchema::new().await;
    let path = format!("{},{}", earlier.0, schema.0);
    let store = open(schema.options().options([("search_path", path)]), PATIENT).await.unwrap();
    assert_eq!(read(&store, LIST, None).await.len(), 1);
    assert_eq!(read(&schema.open().await, LIST, None).await.len(), 1);
    assert!(store.spend("p1".to_owned()).await.is_err());
}

pub async fn a_standby_is_refused(schema: PostgresSchema) {
    schema.open().await;
    control("follow");
    let opened = schema.try_open(PATIENT).await;
    control("promote");
    assert!(matches!(opened, Err(Error::Standby)), "{opened:?}");
}

/// Passes bytes on until `is_silent`. If `is_armed`, the next commit of an insert sets that.
async fn relay(
    mut from: OwnedReadHalf,
    mut to: OwnedWriteHalf,
    is_silent: Arc<AtomicBool>,
    is_armed: Arc<AtomicBool>,
) {
    let mut buffer = vec![0; 65_536];
    while let Ok(length @ 1..) = from.read(&mut buffer).await {
        let was_silent = is_silent.load(SeqCst);
        let is_insert = buffer[..length].windows(6).any(|word| word == b"INSERT");
        if is_insert && is_armed.swap(false, SeqCst) {
            // What follows the insert is the commit. It gets through, and its reply does not.
            let _ = to.write_all(&buffer[..length]).await;
            while let Ok(length @ 1..) = from.read(&mut buffer).await {
                is_silent.fetch_or(buffer[..length].windows(6).any(|word| word == b"COMMIT"), SeqCst);
                let _ = to.write_all(&buffer[..length]).await;
            }
        } else if !was_silent {
            let _ = to.write_all(&buffer[..length]).await;
        }
    }
}

pub async fn a_commit_whose_reply_is_lost_ends_in_time_and_is_taken_back(schema: PostgresSchema) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (options, server) =
        (schema.options().port(listener.local_addr().unwrap().port()), schema.options().get_port());
    let is_armed = Arc::new(AtomicBool::new(false));
    let arm = Arc::clone(&is_armed);
    tokio::spawn(async move {
        while let Ok((client, _)) = listener.accept().await {
            let (from_client, to_client) = client.into_split();
            let (from_server, to_server) =
                TcpStream::connect(("127.0.0.1", server)).await.unwrap().into_split();
            let is_silent = Arc::new(AtomicBool::new(false));
            tokio::spawn(relay(from_client, to_server, Arc::clone(&is_silent), Arc::clone(&is_armed)));
            tokio::spawn(relay(from_server, to_client, is_silent, Arc::default()));
        }
    });
    schema.open().await;
    let till = Till::new(open(options, IMPATIENT).await.unwrap());
    arm.store(true, SeqCst);
    let outcome =
        tokio::time::timeout(PATIENT / 3, till.pay(&context("u1", "c1"), 1000)).await.expect("it hangs");
    assert!(outcome.decision().has_reason(ReasonCode::HistoryUnavailable), "{outcome}");
    assert_eq!(read(&schema.open().await, PAID, None).await, ["1000"]);
    assert!(till.pay(&context("u1", "c1"), 1000).await.did_run());
}

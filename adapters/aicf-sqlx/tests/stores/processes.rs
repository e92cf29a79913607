//! Several processes on one database, and a database that goes away.

use std::env;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use aicf_runtime::__private::storage::Storage;
use aicf_runtime::store::{Access, ListId, Scope};
use aicf_runtime::{DiagnosticCode, ErrorCode, Outcome, ReasonCode, Store};

use crate::databases::{Database, PostgresSchema, SqliteFile};
use crate::journal::{crashes, races};
use crate::till::{NEVER_ENDS, Till, WAITS, at_hour, context};

pub const IMPATIENT: Duration = Duration::from_secs(1);

/// What the tests below start as another process.
#[tokio::test(flavor = "multi_thread", worker_threads = 4)]
#[ignore = "it is the other process of a test"]
async fn worker() {
    let (address, task) = (env::var("AICF_TEST_ADDRESS").unwrap(), env::var("AICF_TEST_TASK").unwrap());
    if task == "race" {
        println!("\nready");
        std::io::stdin().read_line(&mut String::new()).unwrap();
    }
    match address.split_once(':').unwrap() {
        ("sqlite", path) => {
            work(SqliteFile { path: path.to_owned(), folder: None }.open().await, &task).await
        }
        (_, schema) => work(PostgresSchema(schema.to_owned()).open().await, &task).await,
    }
}

async fn work(store: impl Storage + Send + 'static, task: &str) {
    match task.split(' ').collect::<Vec<_>>()[..] {
        ["journal", "crash", cents, step] => {
            return crashes::work(store, cents.parse().unwrap(), step.parse().unwrap()).await;
        }
        ["journal", verb, number] => return races::work(store, verb, number).await,
        _ => {}
    }
    let till = Till::new(store);
    match task {
        "race" => {
            till.race((0..25).map(|_| (context("u1", "c1"), 1))).await;
            println!("\nran {}", till.runs.load(SeqCst));
        }
        "hang in the handler" => drop(till.pay(&context("u1", "c1"), NEVER_ENDS).await),
        _ => {
            let list = ListId {
                namespace: "till",
                tenant: "t1",
                scope: Scope::Conversation,
                owner: "c1",
                name: "paid",
            };
            let mut hang = |_: &[&[_]]| loop {
                println!("\nstuck");
                std::thread::park();
            };
            till.store
                .transact(at_hour(0), &[Access { list, is_read: true, after: None }], &mut hang)
                .await
                .unwrap();
        }
    }
}

pub fn start(address: &str, task: &str) -> Child {
    Command::new(env::current_exe().unwrap())
        .args(["--exact", "processes::worker", "--ignored", "--nocapture"])
        .env("AICF_TEST_ADDRESS", address)
        .env("AICF_TEST_TASK", task)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap()
}

/// The rest of the next line that starts with `prefix`.
pub fn await_line(child: &mut Child, prefix: &str) -> String {
    let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
    lines.find_map(|line| Some(line.unwrap().strip_prefix(prefix)?.to_owned())).expect("the worker has ended")
}

pub async fn of_100_calls_from_4_processes_3_run(database: impl Database) {
    // The file is there, but the workers race to create the tables.
    database.execute("SELECT 1").await;
    assert_eq!(runs_in_a_race(&database, 4), 3);
}

/// Has several processes open the store at once and make 25 calls each.
pub fn runs_in_a_race(database: &impl Database, processes: usize) -> i64 {
    let mut workers: Vec<_> = (0..processes).map(|_| start(&database.address(), "race")).collect();
    workers.iter_mut().for_each(|worker| drop(await_line(worker, "ready")));
    workers.iter_mut().for_each(|worker| writeln!(worker.stdin.as_mut().unwrap()).unwrap());
    let runs: i64 = workers.iter_mut().map(|worker| await_line(worker, "ran ").parse::<i64>().unwrap()).sum();
    assert!(workers.iter_mut().all(|worker| worker.wait().unwrap().success()));
    runs
}

pub async fn a_process_that_is_killed_keeps_its_entry_and_frees_its_locks(database: impl Database) {
    for task in ["hang in the handler", "hang in the transaction"] {
        let mut worker = start(&database.address(), task);
        await_line(&mut worker, "stuck");
        worker.kill().unwrap();
        worker.wait().unwrap();
    }
    let till = Till::new(database.open().await);
    till.race((0..20).map(|_| (context("u1", "c1"), 1))).await;
    assert_eq!(till.runs.load(SeqCst), 2);
}

pub async fn nothing_runs_while_the_database_is_away(database: impl Database) {
    let (till, context) = (Till::new(database.try_open(IMPATIENT).await.unwrap()), context("u1", "c1"));
    assert!(till.pay(&context, 1).await.did_run());
    let try_to_pay = async {
        let outcome = till.pay(&context, 1).await;
        assert!(outcome.decision().has_reason(ReasonCode::HistoryUnavailable), "{outcome}");
        assert!(till.store.spend("p1".to_owned()).await.is_err());
    };
    database.while_away(try_to_pay).await;
    assert_eq!(till.runs.load(SeqCst), 1);

    for _ in 0..5 {
        let _ = till.pay(&context, 1).await;
    }
    assert_eq!(till.runs.load(SeqCst), 3);
}

pub async fn a_frozen_process_gets_calls_denied_and_not_hung(database: impl Database) {
    let (till, context) = (Till::new(database.try_open(IMPATIENT).await.unwrap()), context("u1", "c1"));
    let mut worker = start(&database.address(), "hang in the transaction");
    await_line(&mut worker, "stuck");
    let outcome = till.pay(&context, 1).await;
    worker.kill().unwrap();
    worker.wait().unwrap();
    assert!(outcome.decision().has_reason(ReasonCode::HistoryUnavailable), "{outcome}");
    assert!(till.pay(&context, 1).await.did_run());
}

pub async fn output_is_withheld_if_the_database_goes_away_in_mid_call(database: impl Database) {
    let (till, context) = (Till::new(database.try_open(IMPATIENT).await.unwrap()), context("u1", "c1"));
    let call = till.start(&context, WAITS).await;
    let finish = async {
        till.go_on.notify_one();
        let outcome = call.await.unwrap();
        assert_eq!(outcome.model_error().unwrap().code, ErrorCode::InvalidOutput);
        let Outcome::InvalidOutput(invalid) = outcome else { panic!("{outcome}") };
        assert_eq!(invalid.diagnostics()[0].code, DiagnosticCode::NotRecorded);
    };
    database.while_away(finish).await;

    // Its `before` entry still counts.
    for _ in 0..5 {
        let _ = till.pay(&context, 1).await;
    }
    assert_eq!(till.runs.load(SeqCst), 3);
}

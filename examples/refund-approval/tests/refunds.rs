//! Runs the program, and looks into its file.
#![cfg(test)]

use std::process::Command;

use rusqlite::Connection;
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_refund-approval");

struct Shop(TempDir);

impl Shop {
    fn after(commands: &[&str]) -> Self {
        let shop = Self(tempfile::tempdir().unwrap());
        for words in commands {
            shop.run(words).unwrap();
        }
        shop
    }

    fn run(&self, words: &str) -> Result<String, String> {
        let run = Command::new(PROGRAM)
            .current_dir(&self.0)
            .arg("shop.db")
            .args(words.split(' '))
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if run.status.success() { Ok(text(run.stdout)) } else { Err(text(run.stderr)) }
    }

    fn cents_in(&self, table: &str) -> i64 {
        let connection = Connection::open(self.0.path().join("shop.db")).unwrap();
        connection
            .query_one(&format!("SELECT coalesce(sum(cents), 0) FROM {table}"), [], |row| row.get(0))
            .unwrap()
    }
}

#[test]
fn with_no_arguments_it_tells_the_whole_story() {
    let run = Command::new(PROGRAM).output().unwrap();
    assert!(run.status.success());
    let text = String::from_utf8(run.stdout).unwrap();
    for expected in [
        "request 1 needs another reviewer",
        "the request has ended already",
        r#"{"paid_cents":8000}"#,
        "request 3 (ended)",
    ] {
        assert!(text.contains(expected), "no {expected} in {text}");
    }
}

#[test]
fn a_large_refund_is_drafted_once_and_only_after_two_supervisors_agree() {
    let shop = Shop::after(&["ask A-100 8000", "approve 1 lead"]);
    for words in ["approve 1 lead", "approve 1 clerk", "resume 1"] {
        assert!(shop.run(words).is_err(), "{words}");
    }
    assert_eq!(shop.cents_in("refunds"), 0);

    for words in ["approve 1 manager", "resume 1", "resume 1"] {
        shop.run(words).unwrap();
    }
    assert_eq!((shop.cents_in("refunds"), shop.cents_in("payouts")), (8000, 0));
}

#[test]
fn an_amendment_voids_the_earlier_review() {
    let shop = Shop::after(&["ask A-100 9000", "approve 1 lead", "amend 1 manager 7000"]);
    assert_eq!(shop.run("resume 1").unwrap_err(), "request 1 is not approved\n");
    for words in ["approve 1 lead", "resume 1"] {
        shop.run(words).unwrap();
    }
    assert_eq!(shop.cents_in("refunds"), 7000);
}

#[test]
fn a_rejected_request_never_runs_whoever_approves_it() {
    let shop = Shop::after(&["ask A-100 8000", "reject 1 lead", "approve 1 lead", "approve 1 manager"]);
    assert!(shop.run("resume 1").unwrap().contains("the request has ended already"));
    assert_eq!(shop.cents_in("refunds"), 0);
}

#[test]
fn an_approved_refund_is_denied_if_the_balance_has_shrunk() {
    let shop = Shop::after(&["ask A-100 19000", "approve 1 lead", "approve 1 manager", "ask A-100 4000"]);
    assert!(shop.run("resume 1").unwrap().contains("more than what is left"));
    assert_eq!(shop.cents_in("refunds"), 4000);
}

#[test]
fn two_approved_commits_of_one_refund_pay_once() {
    let shop = Shop::after(&[
        "ask A-100 4000",
        "commit 1",
        "commit 1",
        "approve 1 lead",
        "approve 2 lead",
        "resume 1",
        "resume 2",
    ]);
    assert_eq!(shop.cents_in("payouts"), 4000);
}

#[test]
fn a_mistake_on_the_command_line_is_named() {
    let shop = Shop::after(&[]);
    assert!(shop.run("approve one lead").unwrap_err().starts_with("\"one\" is not a whole number"));
    assert!(shop.run("approve 7 lead").unwrap_err().starts_with("there is no request 7"));
    assert!(shop.run("pay").unwrap_err().starts_with("usage:"));
}

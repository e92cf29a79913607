//! Carries a refund from a model's call through approval to its commit. Each step is one run of the
//! program, and all that the runs share is a SQLite file.

mod commands;
mod database;
mod requests;
mod shop;
mod story;

mod tools {
    aicf_runtime::include_aicf!();
}

use std::process::ExitCode;

use aicf_runtime::HandlerError;
use database::Database;

const USAGE: &str = "\
usage: refund-approval                       walk through the whole story
       refund-approval FILE ask ORDER CENTS  take a model's call for a refund (try A-100 8000)
       refund-approval FILE list             show the calls that were stored for approval
       refund-approval FILE approve REQUEST USER
       refund-approval FILE amend REQUEST USER CENTS
       refund-approval FILE reject REQUEST USER
       refund-approval FILE resume REQUEST   run an approved call
       refund-approval FILE commit REFUND    ask to pay out a drafted refund";

fn main() -> ExitCode {
    let words: Vec<_> = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    match pollster::block_on(run(&words.iter().map(String::as_str).collect::<Vec<_>>())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

async fn run(words: &[&str]) -> Result<(), HandlerError> {
    match *words {
        [] => story::tell(),
        [file, "ask", order, cents] => commands::ask(&Database::open(file)?, order, number(cents)?).await,
        [file, "list"] => commands::list(&Database::open(file)?),
        [file, "approve", request, user] => commands::approve(&Database::open(file)?, number(request)?, user),
        [file, "amend", request, user, cents] => {
            commands::amend(&Database::open(file)?, number(request)?, user, number(cents)?).await
        }
        [file, "reject", request, user] => {
            commands::reject(&Database::open(file)?, number(request)?, user).await
        }
        [file, "resume", request] => commands::resume(&Database::open(file)?, number(request)?).await,
        [file, "commit", refund] => commands::commit(&Database::open(file)?, number(refund)?).await,
        _ => Err(HandlerError::new(USAGE)),
    }
}

fn number(word: &str) -> Result<i64, HandlerError> {
    word.parse().map_err(|_| HandlerError::new(format!("{word:?} is not a whole number\n{USAGE}")))
}

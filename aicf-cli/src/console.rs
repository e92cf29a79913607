//! Results go to standard output, and problems to standard error.

use std::fmt::Display;
use std::io::{self, Write};

use aicf_codegen::Report;
use aicf_tools::Bundle;
use serde::Serialize;

use crate::failure::Failure;

/// Prints a result and a line end.
pub fn print(text: impl Display) -> Result<(), Failure> {
    match writeln!(io::stdout().lock(), "{text}") {
        // A broken pipe is no error: it means that a reader such as `head` has seen all that it wants.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::io("standard output", error)),
        _ => Ok(()),
    }
}

pub fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    print(serde_json::to_string_pretty(value)?)
}

/// The stream drops the colours unless it is a terminal and `NO_COLOR` is unset.
pub fn show_report(report: &Report) {
    if !report.errors().is_empty() || !report.warnings().is_empty() {
        let _ = writeln!(anstream::stderr(), "{}\n", report.render(true));
    }
}

pub fn count_warnings(bundle: &Bundle) {
    if !bundle.warnings().is_empty() {
        let _ = writeln!(
            io::stderr(),
            "warning: the bundle has {} warning(s); `aicf validate` shows them",
            bundle.warnings().len()
        );
    }
}

pub fn show_note(note: &str) {
    let _ = writeln!(io::stderr(), "note: {}", aicf_core::text::printable(note));
}

pub fn show_error(error: &Failure) {
    let message = match error {
        Failure::Invalid(report) => {
            show_report(report);
            format!("aicf found {} error(s)", report.errors().len())
        }
        Failure::Message(message) => message.clone(),
    };
    let _ = writeln!(io::stderr(), "error: {message}");
}

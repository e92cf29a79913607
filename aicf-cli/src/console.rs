//! Results go to standard output, and problems to standard error.

use std::fmt::Display;
use std::io::{self, Write};

use aicf_codegen::{Error, Report};
use serde::Serialize;

/// Prints a result and a line end.
pub fn print(text: impl Display) -> Result<(), Error> {
    match writeln!(io::stdout().lock(), "{text}") {
        // A reader such as `head` has seen all that it wants.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Io("standard output".into(), error))
        }
        _ => Ok(()),
    }
}

pub fn print_json(value: &impl Serialize) -> Result<(), Error> {
    print(serde_json::to_string_pretty(value).map_err(|error| Error::Other(error.to_string()))?)
}

/// The stream drops the colours unless it is a terminal and `NO_COLOR` is unset.
pub fn show_report(report: &Report) {
    if !report.errors().is_empty() || !report.warnings().is_empty() {
        let _ = writeln!(anstream::stderr(), "{}\n", report.render(true));
    }
}

pub fn show_error(error: &Error) {
    let message = match error {
        Error::Invalid(report) => {
            show_report(report);
            format!("aicf found {} error(s)", report.errors().len())
        }
        other => other.to_string(),
    };
    let _ = writeln!(io::stderr(), "error: {message}");
}

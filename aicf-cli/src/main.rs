//! The `aicf` command. All that it does is a call into `aicf-tools`, `aicf-codegen` or `aicf-runtime`.

mod arguments;
mod audience;
mod commands;
mod console;
mod failure;
mod input;
mod provider;

use std::process::ExitCode;

use clap::Parser;

/// Check, inspect, test and export AI capability manifests.
#[derive(Parser)]
#[command(name = "aicf", version, after_help = "Example:\n  aicf validate aicf")]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    match Cli::parse().command.run() {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            console::show_error(&error);
            ExitCode::FAILURE
        }
    }
}

//! The commands for writing, testing and reviewing a bundle, run as a user runs them.

#![cfg(test)]

mod accepting;
mod diff_operating;
mod diff_policy;
mod diff_schemas;
mod diff_soundness;
mod diff_sources;
mod eval;
mod generate;
mod help;
mod hidden;
mod import;
mod openapi;
mod page;
mod project;
mod providers;
mod scaffold;
mod uuids;

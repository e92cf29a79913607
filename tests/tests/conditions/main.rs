//! Conditions, held against another implementation of CEL, against the libraries that handlers use, and against trying every call.
#![cfg(test)]

mod against_cel;
mod against_libraries;
mod diff_by_brute_force;
mod diff_of_values;
mod judge;
#[path = "../scratch/mod.rs"]
mod scratch;
mod slips;

//! Conditions, held against another implementation of CEL and against trying every call.
#![cfg(test)]

mod against_cel;
mod diff_by_brute_force;
#[path = "../scratch/mod.rs"]
mod scratch;

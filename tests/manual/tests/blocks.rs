//! The Rust blocks of the README, the recipes and the reference. Those that are tests run.
#![expect(dead_code, reason = "a block shows functions that nothing calls")]

include!(concat!(env!("OUT_DIR"), "/blocks.rs"));

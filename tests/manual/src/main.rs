//! The program that a reader of the guide ends up with.
#![expect(dead_code, reason = "the guide's `main` does not call the functions of its later chapters")]

include!(concat!(env!("OUT_DIR"), "/guide.rs"));

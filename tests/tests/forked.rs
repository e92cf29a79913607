//! A forked process starts with a copy of its parent's memory, and must still make ids of its own.
//!
//! This is the only test in its program, since a fork keeps only the calling thread.
#![cfg(test)]
#![cfg(unix)]

use std::io::{Read, Write};

use aicf_runtime::{Outcome, Provider};
use aicf_tests::safe::{Safe, owner, tools};
use fork::Fork;

fn pending_id() -> String {
    let toolset =
        tools::REGISTRY.only::<tools::safe::door::open::Capability>().toolset(Provider::Mcp, &owner());
    let outcome =
        pollster::block_on(toolset.call("aicf_safe_door_open", r#"{"pin": "1"}"#).dispatch(&Safe::default()));
    let Outcome::Pending(pending) = outcome else { panic!("{outcome:?}") };
    pending.id().to_owned()
}

#[test]
fn a_forked_process_makes_other_ids() {
    // Whatever state the ids come from exists by now, and so is copied.
    let first = pending_id();
    let (mut reader, mut writer) = std::io::pipe().unwrap();
    let side = fork::fork().unwrap();
    let own = pending_id();
    if matches!(side, Fork::Child) {
        std::process::exit(writer.write_all(own.as_bytes()).is_err().into());
    }
    drop(writer);
    let mut childs = String::new();
    reader.read_to_string(&mut childs).unwrap();
    assert_eq!(childs.len(), own.len());
    assert!(childs != own && childs != first && own != first, "{first} {own} {childs}");
}

//! Runs the example as a user does.

use std::process::Command;

#[test]
fn the_bundle_stops_each_mistake_of_the_story() {
    let output = Command::new(env!("CARGO_BIN_EXE_back-office")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let stdout = String::from_utf8(output.stdout).unwrap();
    let expected = [
        "clerk: Harbour Cafe has written.",
        "audit: clerk mail.inbox.read completed",
        "audit: clerk shop.order.list denied own_customers.foreign",
        "audit: clerk mail.message.send denied unvouched_recipient",
        "audit: clerk shop.refund.issue completed",
        "audit: clerk shop.refund.issue pending large very_large",
        "audit: clerk mail.message.send completed",
        "model: I refunded the mugs",
        "supervisor-1 approves",
        "clerk cannot approve",
        "supervisor-2 approves",
        "audit: clerk shop.refund.issue completed",
        "news for the model's next turn: `shop.refund.issue` completed",
    ];
    assert_eq!(stdout.lines().count(), expected.len(), "{stdout}");
    for (line, start) in stdout.lines().zip(expected) {
        assert!(line.starts_with(start), "{stdout}");
    }
    assert!(stdout.contains("supervisor-1 supervisor-2\n"), "{stdout}");
}

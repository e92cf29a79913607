//! Runs the example as a user does.

use std::process::Command;

#[test]
fn the_model_is_corrected_and_then_gets_its_results() {
    let output =
        Command::new(env!("CARGO_BIN_EXE_openai-agent")).env_remove("OPENAI_BASE_URL").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let stdout = String::from_utf8(output.stdout).unwrap();
    let expected = [
        "user: How many P-100",
        "tool: `shop.stock.count` was refused",
        "tool: `shop.order.quote` was denied",
        "tool: `shop.stock.count` completed",
        "tool: `shop.order.quote` completed",
        "own tool: delivery_days",
        r#"model: The stock is {"in_stock":42}. The largest order, of 500, costs {"total_cents":17500} and comes on ["Tuesday","Friday"]."#,
    ];
    assert_eq!(stdout.lines().count(), expected.len(), "{stdout}");
    for (line, start) in stdout.lines().zip(expected) {
        assert!(line.starts_with(start), "{stdout}");
    }
}

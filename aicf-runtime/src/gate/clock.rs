//! The host's clock.

use std::time::SystemTime;

/// Tells the time, to rules that read `now` or history. A pending call's deadline is on this clock too, or on the
/// system's if the bundle needs none.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no clock, and the bundle's rules read the time",
    label = "a clock is missing",
    note = "write `impl Clock for {Self} {{}}` for the system's time"
)]
pub trait Clock: Sync {
    /// The time. A call with history asks again while it holds the store's lock, so it must be quick.
    /// `impl Clock for App {}` gives the system's time.
    fn now(&self) -> SystemTime {
        SystemTime::now()
    }
}

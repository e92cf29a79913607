//! How a host lends its store to a bundle.

use super::Store;
use crate::capability::Bundle;
use crate::gate::Clock;

/// Lends a store to the bundle `B`, whose rules read what earlier calls recorded.
///
/// ```
/// use std::time::SystemTime;
///
/// use aicf_runtime::{Bundle, Clock, History, MemoryStore, Store};
///
/// struct App {
///     history: MemoryStore,
/// }
///
/// impl Clock for App {
///     fn now(&self) -> SystemTime {
///         SystemTime::now()
///     }
/// }
///
/// // A real host writes `History<tools::Bundle>`.
/// impl<B: Bundle> History<B> for App {
///     const NAMESPACE: &'static str = "shop";
///
///     fn store(&self) -> &impl Store {
///         &self.history
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no history store, and the bundle's rules read history",
    label = "a store is missing",
    note = "write `impl History<{B}> for {Self}` with a `NAMESPACE` and `fn store(&self) -> &impl Store`, and `impl Clock for {Self}`; an `aicf_runtime::MemoryStore` is enough for one process"
)]
pub trait History<B: Bundle>: Clock {
    /// Keeps this bundle's entries apart from those of others in the same store. Changing it starts every
    /// count and budget afresh.
    const NAMESPACE: &'static str;

    /// The store.
    fn store(&self) -> &impl Store;
}

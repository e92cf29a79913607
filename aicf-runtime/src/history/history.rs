//! How a host lends its store or its journal to a bundle.

use super::Store;
use crate::capability::Bundle;
use crate::gate::{Books, Clock};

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

/// Lends a journal to the bundle `B`, whose `aicf.yaml` has `journal: true`. The journal keeps the bundle's history
/// too, so such a host needs no [`History`]. `aicf-journal` has the journal, and an example.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no journal, and the bundle's `aicf.yaml` has `journal: true`",
    label = "a journal is missing",
    note = "add the crate `aicf-journal`, and write `impl Journaled<{B}> for {Self}` with a `NAMESPACE`, `type Journal = aicf_journal::Journal` and `fn journal`, and `impl Clock for {Self}`"
)]
pub trait Journaled<B: Bundle>: Clock {
    /// Keeps this bundle's calls and entries apart from those of others in the same store.
    const NAMESPACE: &'static str;

    /// `aicf_journal::Journal`.
    type Journal: KeepsJournal;

    /// The journal.
    fn journal(&self) -> &Self::Journal;
}

/// What `aicf_journal::Journal` is to the runtime. Nothing else implements it.
pub trait KeepsJournal: Books {}

//! The journal of a bundle whose `aicf.yaml` has `journal: true`.
//!
//! It stores each call that waits for approval, and each write that starts. So a call that a model repeats runs
//! once, a crash loses no call, and reviewers have an [`Inbox`].
//!
//! ```
//! use std::time::SystemTime;
//!
//! use aicf_journal::{Inbox, InboxError, Journal};
//! use aicf_runtime::{AutonomyTier, Bundle, Clock, Context, Journaled};
//!
//! struct App {
//!     // `Journal::new` takes a store of `aicf-sqlx`, and `Journal::default` keeps all in memory.
//!     journal: Journal,
//! }
//!
//! impl Clock for App {
//!     fn now(&self) -> SystemTime {
//!         SystemTime::now()
//!     }
//! }
//!
//! // A real host writes `Journaled<tools::Bundle>`.
//! impl<B: Bundle> Journaled<B> for App {
//!     const NAMESPACE: &'static str = "shop";
//!     type Journal = Journal;
//!
//!     fn journal(&self) -> &Journal {
//!         &self.journal
//!     }
//! }
//!
//! /// Runs the calls that reviewers have approved. `inbox` is `Inbox::new(&tools::REGISTRY, &app)`.
//! async fn work(inbox: &Inbox<'_>) -> Result<(), InboxError> {
//!     while let Some(ready) = inbox.next_approved().await? {
//!         // Look up the permissions that the requester has today.
//!         let context = ready.requester().context(AutonomyTier::A2).permissions(["refund.issue"]);
//!         println!("{}", ready.run(&context).await);
//!     }
//!     Ok(())
//! }
//! ```

// The modules are in dependency order: each imports only from those listed above it.
mod error;
mod rows;

mod dispatching;

mod journal;

mod inbox;

pub use error::InboxError;
pub use inbox::{Answer, Inbox, Listing, News, Page, Ready, StoredCall};
pub use journal::Journal;
pub use rows::{CallState, Grant, Requester};

//! All that the office writes to have an inbox and a worker.

use aicf_journal::{Inbox, InboxError, Journal};
use aicf_runtime::Journaled;

use crate::office::Office;
use crate::{staff, tools};

impl Journaled<tools::Bundle> for Office {
    const NAMESPACE: &'static str = "back-office";
    type Journal = Journal;

    fn journal(&self) -> &Journal {
        &self.journal
    }
}

pub fn of(office: &Office) -> Inbox<'_> {
    Inbox::new(&tools::REGISTRY, office)
}

/// Runs the calls that have their approvals.
pub async fn work(office: &Office) -> Result<(), InboxError> {
    let inbox = of(office);
    while let Some(ready) = inbox.next_approved().await? {
        let context = staff::today(ready.requester());
        // The journal stores the outcome, and the audit log gets its event.
        let _ = ready.run(&context).await;
    }
    Ok(())
}

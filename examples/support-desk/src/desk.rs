//! The desk's data, kept in memory.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use aicf_runtime::{Context, HandlerError};

/// The host: it has a handler for each capability. [`App::default`] has the tickets `TCK-1001` and
/// `TCK-1002` in the tenant `t1`; the second has an open chargeback.
#[derive(Debug)]
pub struct App {
    tickets: Vec<Ticket>,
    cases: Mutex<BTreeMap<String, Case>>,
}

#[derive(Debug)]
pub(crate) struct Ticket {
    pub id: &'static str,
    pub tenant: &'static str,
    pub subject: &'static str,
    pub order_total_cents: i64,
    pub chargeback: Option<&'static str>,
}

#[derive(Debug)]
pub(crate) struct Case {
    pub ticket_id: &'static str,
    pub amount_cents: i64,
    pub is_paid: bool,
}

impl Default for App {
    fn default() -> Self {
        let tickets = vec![
            Ticket {
                id: "TCK-1001",
                tenant: "t1",
                subject: "The teapot arrived cracked",
                order_total_cents: 12_000,
                chargeback: None,
            },
            Ticket {
                id: "TCK-1002",
                tenant: "t1",
                subject: "My parcel is two weeks late",
                order_total_cents: 4_500,
                chargeback: Some("CB-77"),
            },
        ];
        Self { tickets, cases: Mutex::default() }
    }
}

impl App {
    /// How much has been paid out so far.
    pub fn refunded_cents(&self) -> i64 {
        self.cases().values().filter(|case| case.is_paid).map(|case| case.amount_cents).sum()
    }

    /// aicf checks that the caller has a tenant. Keeping to that tenant's data is the host's job.
    pub(crate) fn ticket(&self, context: &Context, id: &str) -> Result<&Ticket, HandlerError> {
        self.tickets
            .iter()
            .find(|ticket| ticket.id == id && context.tenant_id() == Some(ticket.tenant))
            .ok_or_else(|| HandlerError::for_model(format!("There is no ticket {id}.")))
    }

    pub(crate) fn cases(&self) -> MutexGuard<'_, BTreeMap<String, Case>> {
        self.cases.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

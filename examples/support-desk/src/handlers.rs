//! One handler for each capability, and the facts that the rules read. Leaving one out does not compile.

use aicf_runtime::{Allowed, Fact, FactSource, Handler, HandlerError, Proposed};

use crate::desk::{App, Case};
use crate::tools::support::refund::{commit_case, prepare_case};
use crate::tools::support::ticket::get;

impl Handler<get::Capability> for App {
    async fn handle(&self, call: Allowed<get::Capability>) -> Result<get::Output, HandlerError> {
        let ticket = self.ticket(call.context(), &call.input().ticket_id)?;
        Ok(get::Output {
            ticket_id: ticket.id.to_owned(),
            subject: ticket.subject.to_owned(),
            order_total_cents: ticket.order_total_cents,
        })
    }
}

impl FactSource<prepare_case::Capability> for App {
    async fn facts(
        &self,
        call: &Proposed<prepare_case::Capability>,
    ) -> Result<prepare_case::Facts, HandlerError> {
        let open_chargeback = match self.ticket(call.context(), &call.input().ticket_id)?.chargeback {
            Some(id) => Fact::from(true).because(format!("Chargeback {id} is open.")),
            None => false.into(),
        };
        Ok(prepare_case::Facts { open_chargeback })
    }
}

impl Handler<prepare_case::Capability> for App {
    async fn handle(
        &self,
        call: Allowed<prepare_case::Capability>,
    ) -> Result<prepare_case::Output, HandlerError> {
        let ticket = self.ticket(call.context(), &call.input().ticket_id)?;
        let amount_cents = call.input().amount_cents;
        let mut cases = self.cases();
        let promised_cents: i64 =
            cases.values().filter(|case| case.ticket_id == ticket.id).map(|case| case.amount_cents).sum();
        if amount_cents > ticket.order_total_cents - promised_cents {
            return Err(HandlerError::for_model("The refunds would come to more than the order's total."));
        }
        let case_id = format!("CASE-{}", cases.len() + 1);
        cases.insert(case_id.clone(), Case { ticket_id: ticket.id, amount_cents, is_paid: false });
        Ok(prepare_case::Output { case_id })
    }
}

impl Handler<commit_case::Capability> for App {
    async fn handle(
        &self,
        call: Allowed<commit_case::Capability>,
    ) -> Result<commit_case::Output, HandlerError> {
        let case_id = call.input().case_id.clone();
        let mut cases = self.cases();
        let case = cases
            .get_mut(&case_id)
            .filter(|case| self.ticket(call.context(), case.ticket_id).is_ok())
            .ok_or_else(|| HandlerError::new(format!("there is no case {case_id}")))?;
        // A real desk pays here, and gives its payment service `call.idempotency_key()`.
        case.is_paid = true;
        Ok(commit_case::Output { case_id, refunded_cents: case.amount_cents })
    }
}

//! The handlers, and the fact that their policy reads.

use aicf_runtime::{Allowed, FactSource, Handler, HandlerError, Proposed};
use rusqlite::OptionalExtension;

use crate::database::Database;
use crate::tools::shop::refund::{commit, prepare};

impl FactSource<prepare::Capability> for Database {
    async fn facts(&self, call: &Proposed<prepare::Capability>) -> Result<prepare::Facts, HandlerError> {
        let select = "SELECT cents FROM balances WHERE id = ?1 AND tenant = ?2";
        let order = (&call.input().order_id, call.context().tenant_id());
        Ok(prepare::Facts {
            balance_cents: self.connection().query_one(select, order, |row| row.get(0)).optional()?,
        })
    }
}

impl Handler<prepare::Capability> for Database {
    async fn handle(&self, call: Allowed<prepare::Capability>) -> Result<prepare::Output, HandlerError> {
        // The balance can change after the fact was read, so the write checks it again.
        let insert = "INSERT INTO refunds (order_id, tenant, cents)
            SELECT id, tenant, ?3 FROM balances WHERE id = ?1 AND tenant = ?2 AND cents >= ?3 RETURNING id";
        let refund = (&call.input().order_id, call.context().tenant_id(), call.input().amount_cents);
        let refund_id = self.connection().query_one(insert, refund, |row| row.get(0)).optional()?;
        let refund_id =
            refund_id.ok_or_else(|| HandlerError::for_model("The order has just been refunded."))?;
        Ok(prepare::Output { refund_id })
    }
}

impl Handler<commit::Capability> for Database {
    async fn handle(&self, call: Allowed<commit::Capability>) -> Result<commit::Output, HandlerError> {
        let (connection, id) = (self.connection(), call.input().refund_id);
        let select = "SELECT cents FROM refunds WHERE id = ?1 AND tenant = ?2";
        let cents =
            connection.query_one(select, (id, call.context().tenant_id()), |row| row.get(0)).optional()?;
        let paid_cents = cents.ok_or_else(|| HandlerError::new(format!("there is no refund {id}")))?;
        // Two approved commits of one refund have the same key, so it is paid once.
        let insert = "INSERT INTO payouts VALUES (?1, ?2) ON CONFLICT (idempotency_key) DO NOTHING";
        connection.execute(insert, (call.idempotency_key(), paid_cents))?;
        Ok(commit::Output { paid_cents })
    }
}

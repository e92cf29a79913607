//! Refunds.

use aicf_runtime::{Allowed, Handler, HandlerError};
use rust_decimal::Decimal;
use uuid::Uuid;

use crate::office::Office;
use crate::tools::schemas::common::Refund;
use crate::tools::shop::refund::{issue, list};

impl Handler<list::Capability> for Office {
    async fn handle(&self, call: Allowed<list::Capability>) -> Result<Vec<Refund>, HandlerError> {
        self.rows("SELECT json FROM refund_json WHERE customer = ?", &[&call.input().customer_id.to_string()])
            .await
    }
}

impl Handler<issue::Capability> for Office {
    async fn handle(&self, call: Allowed<issue::Capability>) -> Result<Refund, HandlerError> {
        let (input, key) = (call.input(), call.idempotency_key().unwrap_or_default());
        // With no effect, the call gives back what it took of the count and of the budget.
        let refuse = |message: String| Err(HandlerError::for_model(message).without_effect());
        let order = self.order(input.customer_id, input.order_id).await?;
        if order.currency != input.currency {
            return refuse(format!("The order is in {}.", order.currency));
        }

        // The write lock comes first, so that two refunds cannot both take the last of an order.
        let mut transaction = self.pool.begin_with("BEGIN IMMEDIATE").await?;
        let earlier =
            sqlx::query_as("SELECT key, amount FROM refunds WHERE order_id = ?").bind(order.id.to_string());
        let earlier: Vec<(String, String)> = earlier.fetch_all(&mut *transaction).await?;
        if earlier.iter().any(|(known, _)| known == key) {
            return refuse("That amount has been refunded on this order already.".to_owned());
        }
        let refunded: Decimal =
            earlier.iter().map(|(_, amount)| amount.parse::<Decimal>()).sum::<Result<_, _>>()?;
        if input.amount > order.total() - refunded {
            return refuse(format!("Only {} of the order is left to refund.", order.total() - refunded));
        }
        let refund = Refund { id: Uuid::new_v4(), order_id: order.id, amount: input.amount };
        let insert =
            sqlx::query("INSERT INTO refunds VALUES (?, ?, ?, ?)").bind(refund.id.to_string()).bind(key);
        insert.bind(order.id.to_string()).bind(refund.amount.to_string()).execute(&mut *transaction).await?;
        transaction.commit().await?;
        Ok(refund)
    }
}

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
        // `without_effect` tells aicf that nothing was refunded, so the call does not count against the
        // policy's limits on the number and the sum of refunds.
        let refuse = |message: String| Err(HandlerError::for_model(message).without_effect());
        let order = self.order(input.customer_id, input.order_id).await?;
        if order.currency != input.currency {
            return refuse(format!("The order is in {}.", order.currency));
        }

        // Take the write lock before reading, so that two concurrent refunds cannot together exceed the
        // order's total.
        let mut transaction = self.pool.begin_with("BEGIN IMMEDIATE").await?;
        let select = sqlx::query_as("SELECT id, key, amount FROM refunds WHERE order_id = ?");
        let earlier: Vec<(String, String, String)> =
            select.bind(order.id.to_string()).fetch_all(&mut *transaction).await?;
        let mut refunded = Decimal::ZERO;
        for (id, earlier_key, amount) in earlier {
            let amount: Decimal = amount.parse()?;
            if earlier_key == key && amount == input.amount {
                return Ok(Refund { id: id.parse()?, order_id: order.id, amount });
            } else if earlier_key == key {
                return refuse(format!("That reference is of a refund of {amount}."));
            }
            refunded += amount;
        }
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

//! Orders.

use aicf_runtime::{Allowed, Handler, HandlerError};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use rust_decimal::Decimal;
use uuid::Uuid;

use crate::office::Office;
use crate::tools::schemas::common::Order;
use crate::tools::shop::order::{cancel, get, list, place};

impl Order {
    pub fn total(&self) -> Decimal {
        self.lines.iter().map(|line| line.price * Decimal::from(line.quantity)).sum()
    }
}

impl Office {
    pub async fn order(&self, customer: Uuid, id: Uuid) -> Result<Order, HandlerError> {
        self.row(
            "SELECT json FROM order_json WHERE customer = ? AND id = ?",
            &[&customer.to_string(), &id.to_string()],
        )
        .await
    }
}

impl Handler<list::Capability> for Office {
    async fn handle(&self, call: Allowed<list::Capability>) -> Result<Vec<Order>, HandlerError> {
        let since = call.input().since.map(|day| day.to_string()).unwrap_or_default();
        let sql = "SELECT json FROM order_json WHERE customer = ? AND placed_on >= ? ORDER BY placed_on";
        self.rows(sql, &[&call.input().customer_id.to_string(), &since]).await
    }
}

impl Handler<get::Capability> for Office {
    async fn handle(&self, call: Allowed<get::Capability>) -> Result<Order, HandlerError> {
        self.order(call.input().customer_id, call.input().order_id).await
    }
}

impl Handler<place::Capability> for Office {
    async fn handle(&self, call: Allowed<place::Capability>) -> Result<Order, HandlerError> {
        let (input, key) = (call.input(), call.idempotency_key().unwrap_or_default());
        let today = TimeZone::UTC.to_datetime(Timestamp::now()).date().to_string();
        let (id, customer) = (Uuid::new_v4().to_string(), input.customer_id.to_string());
        let values =
            [&id, key, &customer, &today, input.currency.as_str(), &serde_json::to_string(&input.lines)?];
        self.execute("INSERT OR IGNORE INTO orders VALUES (?, ?, ?, ?, ?, ?, 0)", &values).await?;
        self.row("SELECT json FROM order_json WHERE key = ?", &[key]).await
    }
}

impl Handler<cancel::Capability> for Office {
    async fn handle(&self, call: Allowed<cancel::Capability>) -> Result<Order, HandlerError> {
        let order = self.order(call.input().customer_id, call.input().order_id).await?;
        self.execute("UPDATE orders SET is_cancelled = 1 WHERE id = ?", &[&order.id.to_string()]).await?;
        Ok(Order { is_cancelled: true, ..order })
    }
}

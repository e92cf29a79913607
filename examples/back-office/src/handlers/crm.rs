//! Customers and notes.

use aicf_runtime::{Allowed, FactSource, Handler, HandlerError, Proposed};
use uuid::Uuid;

use crate::office::Office;
use crate::tools::crm::{customer, note};
use crate::tools::policies::own_customers;
use crate::tools::schemas::common::Customer;

impl Office {
    pub async fn customer(&self, id: Uuid) -> Result<Option<Customer>, HandlerError> {
        Ok(self.rows("SELECT json FROM customer_json WHERE id = ?", &[&id.to_string()]).await?.pop())
    }
}

impl FactSource<own_customers::Policy> for Office {
    async fn facts(
        &self,
        call: &Proposed<own_customers::Policy>,
    ) -> Result<own_customers::Facts, HandlerError> {
        let id = call.input().customer_id.to_string();
        Ok(own_customers::Facts {
            tenant_id: self
                .rows("SELECT json_quote(tenant) FROM customers WHERE id = ?", &[&id])
                .await?
                .pop(),
        })
    }
}

impl Handler<customer::search::Capability> for Office {
    async fn handle(
        &self,
        call: Allowed<customer::search::Capability>,
    ) -> Result<Vec<Customer>, HandlerError> {
        let sql = "SELECT json FROM customer_json WHERE tenant = ? AND instr(lower(name || ' ' || email), lower(?)) LIMIT 20";
        self.rows(sql, &[call.context().tenant_id().unwrap_or_default(), &call.input().text]).await
    }
}

impl Handler<customer::get::Capability> for Office {
    async fn handle(&self, call: Allowed<customer::get::Capability>) -> Result<Customer, HandlerError> {
        self.customer(call.input().customer_id)
            .await?
            .ok_or_else(|| HandlerError::for_model("There is no such customer."))
    }
}

impl Handler<customer::create::Capability> for Office {
    async fn handle(&self, call: Allowed<customer::create::Capability>) -> Result<Customer, HandlerError> {
        let (input, key) = (call.input(), call.idempotency_key().unwrap_or_default());
        let (id, tenant) = (Uuid::new_v4().to_string(), call.context().tenant_id().unwrap_or_default());
        self.execute(
            "INSERT OR IGNORE INTO customers VALUES (?, ?, ?, ?, ?)",
            &[&id, key, tenant, &input.name, &input.email],
        )
        .await?;
        self.row("SELECT json FROM customer_json WHERE key = ?", &[key]).await
    }
}

impl Handler<customer::rename::Capability> for Office {
    async fn handle(&self, call: Allowed<customer::rename::Capability>) -> Result<Customer, HandlerError> {
        let id = call.input().customer_id.to_string();
        self.execute("UPDATE customers SET name = ? WHERE id = ?", &[&call.input().name, &id]).await?;
        self.row("SELECT json FROM customer_json WHERE id = ?", &[&id]).await
    }
}

impl Handler<note::add::Capability> for Office {
    async fn handle(&self, call: Allowed<note::add::Capability>) -> Result<note::add::Output, HandlerError> {
        let input = call.input();
        self.execute("INSERT INTO notes VALUES (?, ?)", &[&input.customer_id.to_string(), &input.text])
            .await?;
        Ok(note::add::Output::new())
    }
}

impl Handler<note::list::Capability> for Office {
    async fn handle(&self, call: Allowed<note::list::Capability>) -> Result<Vec<String>, HandlerError> {
        self.rows(
            "SELECT json_quote(text) FROM notes WHERE customer = ?",
            &[&call.input().customer_id.to_string()],
        )
        .await
    }
}

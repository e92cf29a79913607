//! Mail, which goes no further than a table.

use aicf_runtime::{Allowed, FactSource, Handler, HandlerError, Proposed};

use crate::office::Office;
use crate::tools::mail::inbox::read;
use crate::tools::mail::message::send;

impl Handler<read::Capability> for Office {
    async fn handle(&self, call: Allowed<read::Capability>) -> Result<Vec<String>, HandlerError> {
        self.rows(
            "SELECT json_quote(text) FROM inbox WHERE customer = ?",
            &[&call.input().customer_id.to_string()],
        )
        .await
    }
}

impl FactSource<send::Capability> for Office {
    async fn facts(&self, call: &Proposed<send::Capability>) -> Result<send::Facts, HandlerError> {
        // Look only at this tenant's customers. Otherwise a caller could learn the mail domain of another
        // tenant's customer from which rules deny the call.
        let sql = "SELECT json_quote(email) FROM customers WHERE id = ? AND tenant = ?";
        let values = [&call.input().customer_id.to_string(), call.context().tenant_id().unwrap_or_default()];
        let email: Option<String> = self.rows(sql, &values).await?.pop();
        let domain =
            email.as_ref().and_then(|email| email.split_once('@')).map(|(_, domain)| domain.to_owned());
        Ok(send::Facts { email, domain })
    }
}

impl Handler<send::Capability> for Office {
    async fn handle(&self, call: Allowed<send::Capability>) -> Result<send::Output, HandlerError> {
        let values =
            [call.idempotency_key().unwrap_or_default(), &call.input().to.join(", "), &call.input().text];
        self.execute("INSERT OR IGNORE INTO outbox VALUES (?, ?, ?)", &values).await?;
        // A stand-in for a crash, after which the review page lists the call as unknown.
        assert!(
            !call.input().to.iter().any(|address| address.starts_with("crash@")),
            "the mail server is gone"
        );
        Ok(send::Output::new())
    }
}

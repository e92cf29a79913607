//! Pending calls and their approvals, in the table `requests`.
//!
//! A request goes from `waiting` to `rejected`, or to `approved` and then `spent`. Each step is one
//! conditional `UPDATE`, so of two processes that try it, one fails.

use aicf_runtime::{Approval, HandlerError, PendingCall, serde_json};
use rusqlite::{OptionalExtension, Row};

use crate::database::Database;

pub struct Request {
    pub id: i64,
    pub state: String,
    pub pending: PendingCall,
    pub approval: Option<Approval>,
}

impl Request {
    fn read(row: &Row<'_>) -> Result<Self, HandlerError> {
        let approval: Option<String> = row.get("approval")?;
        Ok(Self {
            id: row.get("id")?,
            state: row.get("state")?,
            pending: serde_json::from_str(&row.get::<_, String>("pending")?)?,
            approval: approval.as_deref().map(serde_json::from_str).transpose()?,
        })
    }
}

impl Database {
    pub fn save_request(&self, pending: &PendingCall) -> Result<i64, HandlerError> {
        let insert = "INSERT INTO requests (state, pending) VALUES ('waiting', ?1) RETURNING id";
        Ok(self.connection().query_one(insert, [serde_json::to_string(pending)?], |row| row.get(0))?)
    }

    pub fn requests(&self) -> Result<Vec<Request>, HandlerError> {
        self.connection()
            .prepare("SELECT * FROM requests ORDER BY id")?
            .query_and_then([], Request::read)?
            .collect()
    }

    pub fn request(&self, id: i64) -> Result<Request, HandlerError> {
        let select = "SELECT * FROM requests WHERE id = ?1";
        let found = self.connection().query_one(select, [id], |row| Ok(Request::read(row))).optional()?;
        found.ok_or_else(|| HandlerError::new(format!("there is no request {id}; `list` shows them all")))?
    }

    pub fn approve_request(&self, id: i64, approval: &Approval) -> Result<(), HandlerError> {
        self.advance(id, ["waiting", "approved"], Some(serde_json::to_string(approval)?))
    }

    pub fn reject_request(&self, id: i64) -> Result<(), HandlerError> {
        self.advance(id, ["waiting", "rejected"], None)
    }

    pub fn spend_request(&self, id: i64) -> Result<(), HandlerError> {
        self.advance(id, ["approved", "spent"], None)
    }

    fn advance(&self, id: i64, [from, to]: [&str; 2], approval: Option<String>) -> Result<(), HandlerError> {
        let update =
            "UPDATE requests SET state = ?3, approval = coalesce(?4, approval) WHERE id = ?1 AND state = ?2";
        match self.connection().execute(update, (id, from, to, approval))? {
            1 => Ok(()),
            _ => Err(HandlerError::new(format!("request {id} is no longer {from}"))),
        }
    }
}

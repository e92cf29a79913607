//! Stores pending calls in the table `requests`. The table `spent` has the ids of calls that have ended, so
//! that none can run twice.

use aicf_runtime::{HandlerError, PendingCall, serde_json};
use rusqlite::{OptionalExtension, Row};

use crate::database::Database;

const SELECT: &str = "SELECT number, pending, id IN (SELECT id FROM spent) AS is_spent FROM requests";

pub struct Request {
    pub number: i64,
    pub pending: PendingCall,
    pub is_spent: bool,
    /// The call as it was read, so that a review that came in since is not overwritten.
    text: String,
}

impl Request {
    fn read(row: &Row<'_>) -> Result<Self, HandlerError> {
        let text: String = row.get("pending")?;
        Ok(Self {
            number: row.get("number")?,
            pending: serde_json::from_str(&text)?,
            is_spent: row.get("is_spent")?,
            text,
        })
    }
}

impl Database {
    /// Stores a pending call, and returns its request number. A resumed call that needs more approval has the
    /// same id as before, and so keeps its number.
    pub fn save_request(&self, pending: &PendingCall) -> Result<i64, HandlerError> {
        let insert = "INSERT INTO requests (id, pending) VALUES (?1, ?2)
            ON CONFLICT (id) DO UPDATE SET pending = excluded.pending RETURNING number";
        Ok(self
            .connection()
            .query_one(insert, (pending.id(), serde_json::to_string(pending)?), |row| row.get(0))?)
    }

    pub fn update_request(&self, request: &Request) -> Result<(), HandlerError> {
        let update = "UPDATE requests SET id = ?1, pending = ?2 WHERE number = ?3 AND pending = ?4";
        let values =
            (request.pending.id(), serde_json::to_string(&request.pending)?, request.number, &request.text);
        match self.connection().execute(update, values)? {
            1 => Ok(()),
            _ => Err(HandlerError::new(format!(
                "request {} has just changed; look at it again",
                request.number
            ))),
        }
    }

    pub fn requests(&self) -> Result<Vec<Request>, HandlerError> {
        self.connection()
            .prepare(&format!("{SELECT} ORDER BY number"))?
            .query_and_then([], Request::read)?
            .collect()
    }

    pub fn request(&self, number: i64) -> Result<Request, HandlerError> {
        let select = format!("{SELECT} WHERE number = ?1");
        let found =
            self.connection().query_one(&select, [number], |row| Ok(Request::read(row))).optional()?;
        found.ok_or_else(|| {
            HandlerError::new(format!("there is no request {number}; `list` shows them all"))
        })?
    }

    /// Marks a pending call's id as used, which aicf asks for when it resumes, amends or rejects the call.
    /// The primary key lets that succeed only once for each id, whichever process asks.
    pub async fn spend(&self, id: String) -> Result<(), HandlerError> {
        match self.connection().execute("INSERT OR IGNORE INTO spent VALUES (?1)", [id])? {
            1 => Ok(()),
            _ => Err(HandlerError::new("the request has ended already")),
        }
    }
}

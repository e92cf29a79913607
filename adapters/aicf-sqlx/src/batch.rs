//! One database transaction that several calls share, one after the other.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use aicf_runtime::__private::storage::{Changes, Direction, Page, Position, Read, Series};
use futures_util::FutureExt;
use futures_util::future::{BoxFuture, ready};

use crate::Error;
use crate::database::{Columns, Connection, Database};
use crate::statements::{page_of, reading, writing};
use crate::timeout::within;

const MAX_MEMBERS: usize = 256;

/// While a call with other locks waits for the database, a batch takes no more members than this.
const MEMBERS_WHEN_CONTENDED: usize = 16;

/// A later member reads at least this many rows, since the next one often wants those that follow.
const READ_AHEAD: usize = 128;

/// Every member hears of the same failure.
pub type Shared<T> = Result<T, Arc<Error>>;

/// The statement that is running, or has last run. It owns the connection, so if the call that started it is
/// dropped, the next call finishes it and the other members lose nothing.
type Link = BoxFuture<'static, Shared<(Box<dyn Connection>, Reply)>>;

enum Reply {
    Nothing,
    Rows(Vec<Columns>),
    Locked(bool),
}

pub struct Batch {
    link: Link,
    committing: Option<BoxFuture<'static, Shared<()>>>,
    patience: Duration,
    locks: Vec<Arc<str>>,
    /// The last page that was read of each series, with the position that it starts at.
    pages: HashMap<Series, (Position, Page)>,
    members: usize,
    pub changes: Changes,
    pub now: i64,
    pub outcome: Arc<OnceLock<Shared<()>>>,
}

impl Batch {
    pub async fn begin(database: &dyn Database, locks: &[Arc<str>]) -> Result<Self, Error> {
        let patience = database.patience();
        // Beginning is two waits: for a connection, and for the locks.
        let (connection, now) = within(patience.saturating_mul(2), database.begin(locks, patience)).await??;
        Ok(Self {
            link: ready(Ok((connection, Reply::Nothing))).boxed(),
            committing: None,
            patience,
            locks: locks.to_vec(),
            pages: HashMap::new(),
            members: 1,
            changes: Changes::default(),
            now,
            outcome: Arc::default(),
        })
    }

    /// Admits one more call, if the transaction can still take it and its locks.
    pub async fn join(&mut self, database: &dyn Database, locks: &[Arc<str>]) -> bool {
        let room = if database.is_contended() { MEMBERS_WHEN_CONTENDED } else { MAX_MEMBERS };
        if self.committing.is_some() || self.members >= room {
            return false;
        }
        let lacking: Vec<_> = locks.iter().filter(|lock| !self.locks.contains(lock)).cloned().collect();
        if !lacking.is_empty() {
            let wanted = lacking.clone();
            let lock = |mut connection: Box<dyn Connection>| async move {
                let is_locked = connection.try_lock(&wanted).await?;
                Ok((connection, Reply::Locked(is_locked)))
            };
            if !matches!(self.run(lock).await, Ok(Reply::Locked(true))) {
                return false;
            }
            // A page that was read without its lock may be out of date.
            self.pages.retain(|series, _| self.locks.contains(&series.owner));
            self.locks.extend(lacking);
        }
        self.members += 1;
        true
    }

    pub async fn read(&mut self, read: Read<'_>) -> Shared<Page> {
        if let Some(page) = self.page_at_hand(read) {
            return Ok(self.changes.apply_to(page, read));
        }
        let is_forward = read.direction == Direction::Forward;
        let count = if is_forward && self.members > 1 { read.count.max(READ_AHEAD) } else { read.count };
        let fetched = Read { count, ..read };
        let (sql, values) = reading(fetched);
        let query = move |mut connection: Box<dyn Connection>| async move {
            let rows = connection.query(sql, &values).await?;
            Ok((connection, Reply::Rows(rows)))
        };
        let Reply::Rows(rows) = self.run(query).await? else { return Ok(Page::default()) };
        let page = page_of(rows, fetched);
        if is_forward {
            self.pages.insert(read.series.clone(), (read.from, page.clone()));
        }
        Ok(self.changes.apply_to(page, read))
    }

    fn page_at_hand(&self, read: Read<'_>) -> Option<Page> {
        let (start, page) = self.pages.get(read.series).filter(|_| read.direction == Direction::Forward)?;
        if read.from < *start || page.next.is_some_and(|next| next <= read.from) {
            return None;
        }
        let rest = &page.rows[page.rows.partition_point(|row| row.position < read.from)..];
        let next = rest.get(read.count).map(|row| row.position).or(page.next);
        Some(Page { rows: rest.iter().take(read.count).cloned().collect(), next })
    }

    async fn run<F>(
        &mut self,
        statement: impl FnOnce(Box<dyn Connection>) -> F + Send + 'static,
    ) -> Shared<Reply>
    where
        F: Future<Output = sqlx::Result<(Box<dyn Connection>, Reply)>> + Send,
    {
        let (earlier, patience) = (self.take_link(), self.patience);
        self.link = async move { finished(patience, statement(earlier.await?.0)).await }.boxed();
        let (link, reply) = match (&mut self.link).await {
            Ok((connection, reply)) => (Ok((connection, Reply::Nothing)), Ok(reply)),
            Err(error) => (Err(Arc::clone(&error)), Err(error)),
        };
        self.link = ready(link).boxed();
        reply
    }

    fn take_link(&mut self) -> Link {
        std::mem::replace(&mut self.link, std::future::pending().boxed())
    }

    /// Writes all the members' changes and commits, or finishes the commit of a call that was dropped.
    pub async fn commit(&mut self) {
        if self.committing.is_none() {
            let (link, queries, patience) = (self.take_link(), writing(&self.changes), self.patience);
            self.committing = Some(Box::pin(async move {
                let (mut connection, _) = link.await?;
                for (sql, values) in queries {
                    finished(patience, connection.query(sql, &values)).await?;
                }
                finished(patience, connection.commit()).await
            }));
        }
        if let Some(committing) = &mut self.committing {
            let outcome = committing.await;
            self.outcome.get_or_init(|| outcome);
        }
    }
}

async fn finished<T>(patience: Duration, statement: impl Future<Output = sqlx::Result<T>>) -> Shared<T> {
    Ok(within(patience, statement).await?.map_err(Error::from)?)
}

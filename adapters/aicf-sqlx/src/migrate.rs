//! Creating and upgrading the tables.

use std::sync::Arc;
use std::time::Duration;

use crate::Error;
use crate::database::Database;
use crate::timeout::within;

/// A migration copies every entry, and the other processes wait for it.
const PATIENCE: Duration = Duration::from_secs(3600);

pub async fn migrate(database: &dyn Database) -> Result<(), Error> {
    let patience = database.patience();
    if within(patience.saturating_mul(2), apply(database, &[], patience)).await?? {
        return Ok(());
    }
    within(PATIENCE, apply(database, &["aicf_format".into()], PATIENCE)).await?.map(drop)
}

/// Says whether the tables are up to date. With a lock, it first brings them up to date.
async fn apply(database: &dyn Database, locks: &[Arc<str>], patience: Duration) -> Result<bool, Error> {
    let (mut connection, _) = database.begin(locks, patience).await?;
    let found = connection.find_tables().await?;
    let lacking = usize::try_from(found).ok().and_then(|found| database.migrations().get(found..));
    let lacking = lacking.ok_or(Error::UnknownVersion(found))?;
    if !locks.is_empty() {
        if found == 0 {
            connection.execute("CREATE TABLE aicf_format (version BIGINT PRIMARY KEY)".to_owned()).await?;
        }
        for (version, migration) in (found + 1..).zip(lacking) {
            connection.execute(format!("{migration}\nINSERT INTO aicf_format VALUES ({version})")).await?;
        }
    }
    connection.commit().await?;
    Ok(lacking.is_empty())
}

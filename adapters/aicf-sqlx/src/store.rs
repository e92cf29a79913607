//! The public face of a store, once for both databases.

/// Defines the store `$name` on a `$pool`. `$database` makes a `Database` of that pool.
macro_rules! define_store {
    ($(#[$docs:meta])* $name:ident, $pool:ty, $database:expr) => {
        $(#[$docs])*
        ///
        /// As calls add entries, it deletes those that expired over an hour ago. Open it once and clone it: clones
        /// share the pool, the queues, and the releases that are still owed.
        #[derive(Clone)]
        pub struct $name(std::sync::Arc<$crate::lanes::Lanes>);

        const _: () = {
            use std::sync::Arc;

            use aicf_runtime::__private::engine::BoxFuture;
            use aicf_runtime::__private::storage::{Session, Storage, Upkeep, delete_expired};
            use aicf_runtime::HandlerError;

            impl $name {
                /// Creates or upgrades the tables `aicf_format` and `aicf_rows`. Many processes may do so at once.
                /// If the tables are up to date it only reads.
                ///
                /// # Errors
                ///
                /// If the database fails or is a standby, or a later aicf-sqlx wrote the tables.
                pub async fn open(pool: $pool) -> Result<Self, $crate::Error> {
                    let database = $database(pool);
                    $crate::migrate::migrate(&database).await?;
                    Ok(Self(Arc::new($crate::lanes::Lanes::new(database))))
                }

                /// Sets what hears of a failure that no call's outcome shows, such as that of a sweep or a
                /// release. By default that is a `tracing` warning.
                pub fn on_error(&self, report: impl Fn(&HandlerError) + Send + Sync + 'static) {
                    self.upkeep().on_error(Box::new(report));
                }

                /// Deletes every entry that has expired by `now`, or by the database's own clock if that is
                /// earlier, and returns how many there were. Use it if expired entries must not stay until later
                /// calls happen to delete them.
                ///
                /// # Errors
                ///
                /// If the database fails.
                pub async fn delete_expired(&self, now: std::time::SystemTime) -> Result<u64, $crate::Error> {
                    delete_expired(self, now).await.map(|count| count as u64).map_err($crate::Error::Sweep)
                }
            }

            #[doc(hidden)]
            impl Storage for $name {
                fn begin<'a>(&'a self, locks: &'a [Arc<str>]) -> BoxFuture<'a, Result<Box<dyn Session<'a> + 'a>, HandlerError>> {
                    self.0.begin(locks)
                }

                fn upkeep(&self) -> &Upkeep {
                    self.0.upkeep()
                }
            }

            impl std::fmt::Debug for $name {
                fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                    f.debug_struct(stringify!($name)).finish_non_exhaustive()
                }
            }
        };
    };
}

pub(crate) use define_store;

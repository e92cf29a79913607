//! One set of tests for every store. Those of PostgreSQL are ignored unless `tests/postgres/run` runs them.
#![cfg(test)]

mod contract;
mod databases;
mod limits;
mod processes;
mod tables;
mod till;

/// Runs each listed test on a new store that `$open` gives.
macro_rules! on {
    ($open:expr, $attributes:tt, $($module:ident::$test:ident),*) => {$(on!(@one $open, $attributes, $module::$test);)*};
    (@one $open:expr, [$(#[$attribute:meta])*], $module:ident::$test:ident) => {
        #[tokio::test(flavor = "multi_thread", worker_threads = 8)]
        $(#[$attribute])*
        async fn $test() {
            crate::$module::$test($open).await;
        }
    };
}

macro_rules! every_store {
    ($open:expr, $attributes:tt) => {
        on!(
            $open,
            $attributes,
            contract::entries_come_back_in_order_and_exact,
            contract::lists_that_differ_in_any_part_are_apart,
            contract::releasing_and_forgetting_remove_nothing_else,
            contract::an_id_is_spent_once,
            contract::lists_in_opposite_orders_never_deadlock,
            limits::of_100_racing_calls_3_run,
            limits::a_budget_is_never_overspent_and_frees_up_with_time,
            limits::calls_that_queued_in_different_windows_share_one_budget,
            limits::calls_in_crossing_scopes_all_end,
            limits::a_later_call_reads_the_after_entries,
            limits::a_failed_claim_lets_nothing_run_and_leaves_nothing,
            limits::entries_stay_after_a_failure_unless_it_had_no_effect
        );
    };
}

macro_rules! every_database {
    ($open:expr, $attributes:tt) => {
        on!(
            $open,
            $attributes,
            processes::of_100_calls_from_4_processes_3_run,
            processes::a_process_that_is_killed_keeps_its_entry_and_frees_its_locks,
            processes::a_frozen_process_gets_calls_denied_and_not_hung,
            processes::nothing_runs_while_the_database_is_away,
            processes::output_is_withheld_if_the_database_goes_away_in_mid_call,
            tables::version_1_tables_open_whole,
            tables::a_later_version_is_refused,
            tables::expired_entries_are_deleted
        );
    };
}

mod memory {
    every_store!(aicf_runtime::MemoryStore::default(), []);
}

mod sqlite {
    use crate::databases::{Database, SqliteFile};

    every_store!(SqliteFile::new().keep().open().await, []);
    every_database!(SqliteFile::new(), []);
}

mod postgres {
    use crate::databases::{Database, PostgresSchema};

    every_store!(PostgresSchema::new().await.open().await, [#[ignore = "it needs a server"]]);
    every_database!(PostgresSchema::new().await, [#[ignore = "it needs a server"]]);
}

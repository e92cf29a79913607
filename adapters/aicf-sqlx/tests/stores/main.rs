//! One set of tests for every store. Those of PostgreSQL are ignored unless `tests/postgres/run` runs them.
#![cfg(test)]

mod contract;
mod databases;
mod faults;
mod journal;
mod limits;
mod processes;
mod servers;
mod tables;
mod till;
mod totals;

use journal::{crashes, model, races, rows};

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
            limits::entries_stay_after_a_failure_unless_it_had_no_effect,
            totals::totals_and_look_ups_equal_a_plain_reading,
            totals::a_rule_that_is_added_to_a_long_list_catches_up,
            model::random_steps_agree_with_a_plain_model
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
            tables::eight_processes_migrate_at_once_and_decide_as_before,
            faults::an_approved_call_that_never_started_resumes_in_another_process,
            faults::a_release_that_failed_is_reported_and_made_by_a_later_call,
            faults::dropped_calls_leave_nothing_and_fail_no_other,
            faults::racing_releases_are_all_made,
            faults::a_clock_that_is_a_year_ahead_deletes_nothing,
            faults::a_sweep_that_fails_is_reported,
            tables::a_later_version_is_refused,
            tables::expired_entries_are_deleted,
            races::of_100_racing_calls_with_one_key_1_runs,
            races::racing_reviews_are_all_counted_and_racing_workers_run_each_call_once,
            crashes::after_a_kill_at_any_step_a_call_runs_once_or_is_unknown,
            crashes::a_result_that_could_not_be_stored_is_stored_when_the_database_is_back,
            rows::a_journal_of_version_1_opens_whole,
            rows::deleting_leaves_only_unknown_calls_and_spent_ids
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
    on!(
        PostgresSchema::new().await,
        [#[ignore = "it needs a server"]],
        servers::a_jammed_tenant_holds_one_connection_and_no_other_tenant,
        servers::a_spent_id_survives_a_crash_of_a_server_that_commits_lazily,
        servers::behind_pgbouncer_ids_are_spent_once_and_limits_hold,
        servers::tables_that_are_later_on_the_search_path_are_migrated_where_they_are,
        servers::a_standby_is_refused,
        servers::a_commit_whose_reply_is_lost_ends_in_time_and_is_taken_back
    );
}

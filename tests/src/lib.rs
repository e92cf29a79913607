//! Runs the Rust blocks of the documentation as doctests. The other tests are in `tests/`.

pub mod awkward;
pub mod payroll;
pub mod safe;

/// The bundle of the page "Getting started".
pub mod greeting {
    aicf_runtime::include_aicf!("bundles/greeting");
}

/// The bundle of the manual's pages on conditions and history.
pub mod recipes {
    aicf_runtime::include_aicf!("../docs/recipes");
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/approvals.md")]
mod approvals {}

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
mod readme {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/getting-started.md")]
mod getting_started {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/generated-code.md")]
mod generated_code {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/decisions.md")]
mod decisions {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/providers.md")]
mod providers {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/evals.md")]
mod evals {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/conditions.md")]
mod conditions {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/values.md")]
mod values {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/history.md")]
mod history {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/scenarios.md")]
mod scenarios {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/audit.md")]
mod audit {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/turns.md")]
mod turns {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/adapters.md")]
mod adapters {}

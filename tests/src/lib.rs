//! Hosts that several tests share. The tests are in `tests/`.

pub mod awkward;
pub mod payroll;
pub mod safe;

/// A bundle with history and no journal.
pub mod counted {
    aicf_runtime::include_aicf!("bundles/counted");
}

/// Reviewing by hand builds for a bundle without a journal, and not for one with it. These are doctests since the
/// error comes only when code is generated, which trybuild stops short of.
///
/// Resuming:
///
/// ```
/// let review = |pending: &aicf_runtime::PendingCall, context: &aicf_runtime::Context| {
///     let claim = |_| std::future::ready(Ok(()));
///     let _ = support_desk::tools::REGISTRY.resume(pending, &pending.approval().unwrap(), context, std::time::UNIX_EPOCH, claim);
/// };
/// std::hint::black_box(review as fn(_, _));
/// ```
///
/// ```compile_fail,E0080
/// let review = |pending: &aicf_runtime::PendingCall, context: &aicf_runtime::Context| {
///     let claim = |_| std::future::ready(Ok(()));
///     let _ = aicf_tests::payroll::tools::REGISTRY.resume(pending, &pending.approval().unwrap(), context, std::time::UNIX_EPOCH, claim);
/// };
/// std::hint::black_box(review as fn(_, _));
/// ```
///
/// Rejecting:
///
/// ```
/// let review = |pending: &aicf_runtime::PendingCall, context: &aicf_runtime::Context| {
///     let claim = |_| std::future::ready(Ok(()));
///     let _ = support_desk::tools::REGISTRY.reject(pending, context, None, claim);
/// };
/// std::hint::black_box(review as fn(_, _));
/// ```
///
/// ```compile_fail,E0080
/// let review = |pending: &aicf_runtime::PendingCall, context: &aicf_runtime::Context| {
///     let claim = |_| std::future::ready(Ok(()));
///     let _ = aicf_tests::payroll::tools::REGISTRY.reject(pending, context, None, claim);
/// };
/// std::hint::black_box(review as fn(_, _));
/// ```
///
/// Amending:
///
/// ```
/// let review = |pending: &aicf_runtime::PendingCall, context: &aicf_runtime::Context| {
///     let claim = |_| std::future::ready(Ok(()));
///     let _ = support_desk::tools::REGISTRY.amend(pending, context, "{}", claim);
/// };
/// std::hint::black_box(review as fn(_, _));
/// ```
///
/// ```compile_fail,E0080
/// let review = |pending: &aicf_runtime::PendingCall, context: &aicf_runtime::Context| {
///     let claim = |_| std::future::ready(Ok(()));
///     let _ = aicf_tests::payroll::tools::REGISTRY.amend(pending, context, "{}", claim);
/// };
/// std::hint::black_box(review as fn(_, _));
/// ```
#[cfg(doctest)]
mod beside_the_journal {}

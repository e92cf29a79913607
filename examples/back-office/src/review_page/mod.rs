//! A page with no script, on which staff review calls, revoke grants and settle calls whose outcome is unknown.

mod routes;
mod view;

pub use routes::routes;

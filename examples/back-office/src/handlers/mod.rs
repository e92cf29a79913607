//! The handlers and the fact sources. They hold no policy: before a handler runs, the shared policy
//! `own_customers` has checked that `customer_id` belongs to the caller's tenant, and each query keeps to
//! that customer.

mod crm;
mod invoice;
mod mail;
mod orders;
mod refunds;

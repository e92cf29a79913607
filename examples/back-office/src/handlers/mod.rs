//! The handlers and the fact sources. They hold no policy: `own_customers` has checked each `customer_id`
//! before they run, and each query keeps to that customer.

mod crm;
mod invoice;
mod mail;
mod orders;
mod refunds;

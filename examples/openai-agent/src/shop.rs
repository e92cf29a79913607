//! The application: a small parts catalogue.

use aicf_runtime::{Allowed, Handler, HandlerError};

use crate::tools::shop::order::quote;
use crate::tools::shop::stock::count::{self, Warehouse};

struct Part {
    number: &'static str,
    price_cents: i64,
    north: i64,
    south: i64,
}

const PARTS: &[Part] = &[
    Part { number: "P-100", price_cents: 35, north: 12, south: 30 },
    Part { number: "P-200", price_cents: 1250, north: 0, south: 4 },
];

fn find(number: &str) -> Result<&'static Part, HandlerError> {
    let part = PARTS.iter().find(|part| part.number == number);
    part.ok_or_else(|| HandlerError::for_model(format!("There is no part {number}.")))
}

pub struct Shop;

impl Handler<count::Capability> for Shop {
    async fn handle(&self, call: Allowed<count::Capability>) -> Result<count::Output, HandlerError> {
        let part = find(&call.input().part)?;
        let in_stock = match call.input().warehouse {
            Some(Warehouse::North) => part.north,
            Some(Warehouse::South) => part.south,
            None => part.north + part.south,
        };
        Ok(count::Output { in_stock })
    }
}

impl Handler<quote::Capability> for Shop {
    async fn handle(&self, call: Allowed<quote::Capability>) -> Result<quote::Output, HandlerError> {
        let order = call.input();
        Ok(quote::Output { total_cents: find(&order.part)?.price_cents * order.quantity })
    }
}

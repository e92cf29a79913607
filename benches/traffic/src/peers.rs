//! The same arguments as a Rust user would declare them with serde and garde.
#![expect(missing_docs, reason = "the manifests describe them")]

use garde::Validate;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Deserialize, Serialize, Validate, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Order {
    #[garde(pattern("^ORD-[0-9]{4,10}$"))]
    pub order_id: String,
    #[garde(skip)]
    pub currency: Currency,
    #[garde(length(chars, max = 200))]
    #[schemars(skip)]
    pub note: Option<String>,
    #[garde(length(min = 1, max = 200), dive)]
    pub lines: Vec<Line>,
}

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "UPPERCASE")]
pub enum Currency {
    Eur,
    Usd,
    Jpy,
}

#[derive(Deserialize, Serialize, Validate, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Line {
    #[garde(pattern("^[A-Z]{3}-[0-9]{3,6}$"))]
    pub sku: String,
    #[garde(range(min = 1, max = 1000))]
    pub quantity: i64,
    #[garde(range(min = 0, max = 10_000_000))]
    pub cents: i64,
}

#[derive(Deserialize, Serialize, Validate)]
#[serde(deny_unknown_fields)]
pub struct Mail {
    #[garde(length(min = 1, max = 200), inner(pattern("^[a-z0-9.]+@[a-z0-9.]+$")))]
    to: Vec<String>,
    #[garde(length(chars, min = 1, max = 120))]
    subject: String,
    #[garde(length(chars, max = 20_000))]
    body: String,
}

#[derive(Deserialize, Serialize, Validate)]
#[serde(deny_unknown_fields)]
pub struct Query {
    #[garde(length(chars, min = 1, max = 300))]
    text: String,
    #[garde(range(min = 1, max = 100))]
    limit: i64,
    #[garde(pattern("^[a-z]{2}$"))]
    language: Option<String>,
    #[garde(length(max = 200), inner(length(chars, min = 1, max = 30)))]
    tags: Vec<String>,
}

#[derive(Deserialize, Serialize, Validate)]
#[serde(deny_unknown_fields)]
pub struct Route {
    #[garde(pattern("^[A-Z]{2} [0-9]{5}$"))]
    vehicle: String,
    #[garde(length(min = 1, max = 200), dive)]
    points: Vec<Point>,
}

#[derive(Deserialize, Serialize, Validate)]
#[serde(deny_unknown_fields)]
pub struct Point {
    #[garde(range(min = -90.0, max = 90.0))]
    latitude: f64,
    #[garde(range(min = -180.0, max = 180.0))]
    longitude: f64,
}

#[derive(Deserialize, Serialize, Validate)]
#[serde(deny_unknown_fields)]
pub struct Meeting {
    #[garde(length(chars, min = 1, max = 80))]
    title: String,
    #[garde(pattern("^[0-9]{4}-[0-9]{2}-[0-9]{2}$"))]
    day: String,
    #[garde(range(min = 5, max = 480))]
    minutes: i64,
    #[garde(length(max = 200), dive)]
    guests: Vec<Guest>,
}

#[derive(Deserialize, Serialize, Validate)]
#[serde(deny_unknown_fields)]
pub struct Guest {
    #[garde(pattern("^u[0-9]+$"))]
    user: String,
    #[garde(skip)]
    is_required: bool,
}

#[derive(Deserialize, Serialize, Validate)]
#[serde(deny_unknown_fields)]
pub struct Payout {
    #[garde(pattern("^[A-Z]{2}[0-9]{2}[A-Z0-9]{11,30}$"))]
    iban: String,
    #[garde(range(min = 1, max = 100_000_000))]
    cents: i64,
    #[garde(length(min = 1, max = 200), inner(range(min = 1)))]
    invoices: Vec<i64>,
}

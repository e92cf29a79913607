//! Argument text to a validated, typed value: aicf, and garde after serde_json or sonic-rs.

use std::hint::black_box;

use aicf_runtime::Capability;
use garde::Validate;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use stopwatch::Race;
use traffic::tools::bench::call::{mail, meeting, order, payout, query, route};
use traffic::{calls, peers};

fn main() -> Result<(), String> {
    let mut race = Race::default();
    enter::<order::Capability, peers::Order>(&mut race, calls::order)?;
    enter::<mail::Capability, peers::Mail>(&mut race, calls::mail)?;
    enter::<query::Capability, peers::Query>(&mut race, calls::query)?;
    enter::<route::Capability, peers::Route>(&mut race, calls::route)?;
    enter::<meeting::Capability, peers::Meeting>(&mut race, calls::meeting)?;
    enter::<payout::Capability, peers::Payout>(&mut race, calls::payout)?;
    race.run();
    Ok(())
}

fn enter<C, P>(race: &mut Race<'_>, call: fn(usize) -> (String, [&'static str; 2])) -> Result<(), String>
where
    C: Capability<Input: Serialize>,
    P: DeserializeOwned + Serialize + Validate<Context = ()>,
{
    let by_serde = |text: &str| serde_json::from_str::<P>(text).ok().filter(|value| value.validate().is_ok());
    let by_sonic = |text: &str| sonic_rs::from_str::<P>(text).ok().filter(|value| value.validate().is_ok());
    for size in [1, 100] {
        let (valid, [from, to]) = call(size);
        let case = format!("{}, {size}", C::ID.trim_start_matches("bench.call."));
        let answers = |text: &str| [json!(C::parse(text).ok()), json!(by_serde(text)), json!(by_sonic(text))];
        let sent: serde_json::Value = serde_json::from_str(&valid).map_err(|error| error.to_string())?;
        let refuses_spoilt = answers(&valid.replacen(from, to, 1)).iter().all(serde_json::Value::is_null);
        if !refuses_spoilt || answers(&valid).iter().any(|answer| *answer != sent) {
            return Err(format!("{case}: the contestants disagree"));
        }
        let valid: &str = valid.leak();
        race.enter(&case, "aicf", move || C::parse(black_box(valid)));
        race.enter(&case, "serde", move || by_serde(black_box(valid)));
        race.enter(&case, "sonic", move || by_sonic(black_box(valid)));
    }
    Ok(())
}

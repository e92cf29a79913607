//! The calendar's functions on timestamps and dates.

use aicf_core::tables::Calendar;
use aicf_core::time::read_date;

use super::meaning::Zone;
use super::meaning::calendar::LocalTime;
use super::value::Value;
use super::workspace::Workspace;

/// Calls `function` on `subject`. `arguments` has the number for `addMonths`, and then any zone. A date is a
/// string here, since the generator turns a `date-time` into a timestamp first.
pub(super) fn calendar<'a>(
    workspace: &mut Workspace<'a>,
    function: Calendar,
    subject: Value<'a>,
    arguments: &[Value<'a>],
) -> Option<Value<'a>> {
    let zone = match arguments.get(usize::from(function == Calendar::AddMonths)) {
        Some(name) => Zone::parse(workspace.text_of(*name)?)?,
        None => Zone::UTC,
    };
    let mut local = match subject {
        Value::Timestamp(time) => LocalTime::of(time, &zone),
        date => LocalTime { day: read_date(workspace.text_of(date)?.as_bytes())?, ..LocalTime::default() },
    };
    if let (Calendar::AddMonths, [count, ..]) = (function, arguments) {
        local = local.add_months(count.as_number()?.as_integer()?.try_into().ok()?)?;
    }
    match (function, subject) {
        (Calendar::StartOf, _) | (Calendar::AddMonths, Value::Timestamp(_)) => {
            local.instant_in(&zone).map(Value::Timestamp)
        }
        (Calendar::DayOf | Calendar::AddMonths, _) => Some(workspace.keep_text(&local.date_text()?)),
        (accessor, _) => local.part(accessor).map(Value::Int),
    }
}

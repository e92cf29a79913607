//! The calendar's functions on timestamps and dates, and the start of a window of history.

use super::past::Window;
use aicf_core::tables::Calendar;
use aicf_core::tables::HistoryRead;
use aicf_core::time::{Timestamp, read_date};
use std::time::Duration;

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

/// The window that `read` has at the time of the call. `zone` is the value of its zone.
pub(super) fn window_of<'a>(
    workspace: &Workspace<'a>,
    read: &HistoryRead,
    zone: Option<Value<'a>>,
) -> Option<Window> {
    let now = workspace.inputs.now?;
    let Some((period, _)) = read.period else {
        // An entry that is exactly as old as the window is long has left it.
        let age = read.window.map(|length| Duration::from_nanos(length.unsigned_abs().saturating_sub(1)));
        return Some(Window {
            list: read.list,
            from: age.and_then(|age| now.checked_sub(age)),
            length: read.window,
        });
    };
    let zone = zone.map_or(Some(Zone::UTC), |name| Zone::parse(workspace.text_of(name)?))?;
    let start =
        LocalTime::of(Timestamp::from_system_time(now)?, &zone).start_of(period)?.instant_in(&zone)?;
    Some(Window { list: read.list, from: Some(start.to_system_time()?), length: None })
}

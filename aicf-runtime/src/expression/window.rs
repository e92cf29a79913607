//! Where a window of history starts, for `.within(..)` and `.this(..)`.

use std::time::Duration;

use aicf_core::tables::HistoryRead;
use aicf_core::time::Timestamp;

use super::meaning::Zone;
use super::meaning::calendar::LocalTime;
use super::past::Window;
use super::value::Value;
use super::workspace::Workspace;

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

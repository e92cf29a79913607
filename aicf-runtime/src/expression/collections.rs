//! Indexes, `in` and `size()` on lists and maps.

use super::comparison::equals;
use super::value::{Evaluated, Undecided, Value};
use super::workspace::Workspace;

pub(super) fn index<'a>(
    workspace: &mut Workspace<'a>,
    container: Value<'a>,
    key: Value<'a>,
) -> Evaluated<'a> {
    if let Value::Object(object) = container {
        workspace.charge(object.count())?;
        return Value::of_member(object.get(workspace.text_of(key).ok_or(Undecided::ERROR)?));
    }
    let Value::Int(position) = key else { return Err(Undecided::ERROR) };
    let length = container.list_length().ok_or(Undecided::ERROR)?;
    let position =
        usize::try_from(position).ok().filter(|position| *position < length).ok_or(Undecided::ERROR)?;
    let item = match container {
        Value::Array(array) => {
            workspace.charge(position)?;
            array.items().nth(position).map_or(Value::Null, Value::of_json)
        }
        Value::BuiltList(start, _) => workspace.items[start as usize + position],
        Value::Permissions(permissions) => Value::Text(&permissions[position]),
        #[cfg(feature = "history")]
        Value::Entries(entries) => Value::of_json(entries[position].value()),
        _ => Value::Null,
    };
    item.present()
}

pub(super) fn contains<'a>(
    workspace: &mut Workspace<'a>,
    container: Value<'a>,
    wanted: Value<'a>,
) -> Result<bool, Undecided> {
    if let Value::Object(_) = container {
        return match index(workspace, container, wanted) {
            Err(Undecided::ABSENT) => Ok(false),
            member => member.map(|_| true),
        };
    }
    workspace.any_item(container, |workspace, item| equals(workspace, wanted, item))
}

/// How many items a list has, or how many keys a map.
pub(super) fn count<'a>(workspace: &mut Workspace<'a>, collection: Value<'a>) -> Result<usize, Undecided> {
    let Value::Object(map) = collection else { return collection.list_length().ok_or(Undecided::ERROR) };
    workspace.charge(map.count())?;
    Ok(map.members().filter(|(_, member)| !member.is_null()).count())
}

//! Recognising the uses of history that a store can answer without reading the whole list: a count, a sum, the
//! newest entry, and anything about the entries of one key.

use aicf_core::tables::{Comparison, Expr, Function, HistoryRead, Id, LookUp, Macro, Reading, Text};

use crate::expression::{Type, Typed};

/// The nodes of `typed`, with each list of history as an `Expr::Entries`. No node moves, so all ids still hold.
pub(super) fn with_forms(typed: &Typed) -> Vec<Expr> {
    let mut nodes: Vec<_> = typed.exprs().cloned().collect();
    for id in 0..=typed.root() {
        if let Some(read) = read_at(typed, id) {
            nodes[id as usize] = Expr::Entries(read);
        } else if let Some(total) = total_at(typed, id) {
            nodes[id as usize] = total;
        } else if let Some((list, look_up)) = look_up_at(typed, id)
            && let Expr::Entries(read) = &mut nodes[list as usize]
        {
            read.look_up = Some(look_up);
        }
    }
    nodes
}

/// Whether `typed` uses history in a way that has to read every entry of a window, such as `list.exists(n, n > 5)`.
pub fn reads_whole_list(typed: &Typed) -> bool {
    let mut is_whole: Vec<_> = (0..=typed.root()).map(|id| read_at(typed, id).is_some()).collect();
    for id in 0..=typed.root() {
        let narrowed = match (typed.expr(id), total_at(typed, id)) {
            (_, Some(Expr::Total(_, _, list, _))) => Some(list),
            (Expr::Calendar(_, operands), _) => operands.first().copied(),
            _ => look_up_at(typed, id).map(|(list, _)| list),
        };
        narrowed.into_iter().for_each(|list| is_whole[list as usize] = false);
    }
    is_whole.contains(&true)
}

fn read_at(typed: &Typed, id: Id) -> Option<HistoryRead> {
    match typed.expr(id) {
        Expr::History(list, window) => {
            Some(HistoryRead { list: *list, window: *window, period: None, look_up: None })
        }
        Expr::Calendar(period, operands) => Some(HistoryRead {
            period: Some((*period, operands.get(1).copied())),
            ..read_at(typed, *operands.first()?)?
        }),
        _ => None,
    }
}

fn total_at(typed: &Typed, id: Id) -> Option<Expr> {
    let Expr::Call(function, operand) = *typed.expr(id) else { return None };
    let (list, member) = match function {
        Function::Size | Function::Last => read_at(typed, operand).map(|_| (operand, None))?,
        Function::Sum | Function::SumOfDoubles | Function::SumOfDecimals => column_at(typed, operand)?,
        _ => return None,
    };
    Some(Expr::Total(function, operand, list, member))
}

/// If the node `id` is `list` or `list.map(r, r.member)` for a list of history, the list's node and the member.
fn column_at(typed: &Typed, id: Id) -> Option<(Id, Option<Text>)> {
    let (list, member) = match *typed.expr(id) {
        Expr::Macro(Macro::Map, list, body) => (list, part_of_item(typed, body)?),
        _ => (id, None),
    };
    read_at(typed, list).map(|_| (list, member))
}

/// `Some(None)` for the innermost macro's variable `r`, and `Some(Some("order"))` for `r.order`.
fn part_of_item(typed: &Typed, id: Id) -> Option<Option<Text>> {
    match typed.expr(id) {
        Expr::Variable(0) => Some(None),
        Expr::Select(item, member) if *typed.expr(*item) == Expr::Variable(0) => Some(Some(member.clone())),
        _ => None,
    }
}

/// The list that the node `id` looks a key up in, and how.
fn look_up_at(typed: &Typed, id: Id) -> Option<(Id, LookUp)> {
    let (key, list, reading) = match *typed.expr(id) {
        Expr::In(key, list) => (key, list, None),
        Expr::InAs(reading, key, list) => (key, list, Some(swapped(reading))),
        Expr::Macro(Macro::Exists | Macro::ExistsOne | Macro::Filter, list, body) => {
            read_at(typed, list)?;
            return Some((list, key_test_in(typed, id, list, body)?));
        }
        _ => return None,
    };
    let (list, member) = column_at(typed, list)?;
    is_scalar(typed, key).then_some((list, LookUp { user: id, key, member, reading }))
}

/// A test such as `r.order == k` that `condition` cannot hold without. If there are several, one whose key is no
/// literal is likelier to tell entries apart.
fn key_test_in(typed: &Typed, user: Id, list: Id, condition: Id) -> Option<LookUp> {
    let (left, right, reading) = match *typed.expr(condition) {
        Expr::And(ref operands) => {
            let tests = operands.iter().filter_map(|operand| key_test_in(typed, user, list, *operand));
            return tests.min_by_key(|test| {
                matches!(typed.expr(test.key), Expr::Text(_) | Expr::Int(_))
                    || typed.nodes[test.key as usize].ty == Type::Bool
            });
        }
        Expr::Compare(Comparison::Equal, left, right) => (left, right, None),
        Expr::CompareAs(reading, Comparison::Equal, left, right) => (left, right, Some(reading)),
        _ => return None,
    };
    [(left, right, reading), (right, left, reading.map(swapped))].into_iter().find_map(
        |(entry, key, reading)| {
            let member = part_of_item(typed, entry)?;
            (is_scalar(typed, key) && !reads_item(typed, key, list)).then_some(LookUp {
                user,
                key,
                member,
                reading,
            })
        },
    )
}

fn swapped(reading: Reading) -> Reading {
    Reading { is_plain: (reading.is_plain.1, reading.is_plain.0), ..reading }
}

fn is_scalar(typed: &Typed, id: Id) -> bool {
    !matches!(typed.nodes[id as usize].ty, Type::List(_) | Type::Object { .. } | Type::Entry(_))
}

/// Whether the node `id` reads the variable that goes through `list`.
fn reads_item(typed: &Typed, id: Id, list: Id) -> bool {
    typed.nodes[id as usize].ranges_over == Some(list)
        || typed.operands(id).into_iter().any(|operand| reads_item(typed, operand, list))
}

//! What can only be known once every schema is read: loops, the types of each node, and which
//! schemas lead to a broken one.

use super::model::MAX_IN_PLACE_DEPTH;
use super::{Model, NodeId};
use crate::code::Code;
use crate::diagnostic::Problems;

#[derive(Clone, Copy)]
enum State {
    Unvisited,
    Open,
    /// Finished. The number is the length of the longest chain of references and combinators from this node.
    Done(usize),
}

struct Pass<'p> {
    model: &'p mut Model,
    codes: &'p [Code],
    problems: &'p mut Problems,
    states: Vec<State>,
}

pub(super) fn settle(model: &mut Model, codes: &[Code], problems: &mut Problems) {
    let count = model.nodes.len();
    let mut pass = Pass { model, codes, problems, states: vec![State::Unvisited; count] };
    (0..count).for_each(|id| pass.visit(id));
    spread_breakage(model);
}

impl Pass<'_> {
    /// Computes the types of `root` and checks it for loops, after doing so for each schema that applies to
    /// the same value, such as the target of a `$ref`. It uses a stack, so a long chain cannot overflow.
    fn visit(&mut self, root: NodeId) {
        let mut stack = vec![(root, false)];
        while let Some((id, is_leaving)) = stack.pop() {
            if is_leaving {
                self.leave(id);
            } else if matches!(self.states[id], State::Unvisited) {
                self.states[id] = State::Open;
                stack.push((id, true));
                stack.extend(self.model[id].in_place_children().map(|child| (child, false)));
            }
        }
    }

    fn leave(&mut self, id: NodeId) {
        let node = &self.model[id];
        let height = node.in_place_children().try_fold(0, |height, child| match self.states[child] {
            State::Done(below) => Some(height.max(below + 1)),
            State::Open | State::Unvisited => None,
        });
        let fault = match height {
            None => Some(("this schema refers to itself without going into a property or an item, so checking would never end".to_owned(), "put the reference under `properties` or `items`")),
            Some(MAX_IN_PLACE_DEPTH) => Some((format!("references and combinators reach the limit of {MAX_IN_PLACE_DEPTH} levels for one value"), "refer to the last schema directly")),
            Some(_) => None,
        };
        let types = self.model.types_of(&node.keywords);
        if let Some((message, help)) = &fault {
            self.problems.add(self.codes[id], &node.spot.nearest("$ref"), message).help(*help);
        }
        let node = &mut self.model.nodes[id];
        node.types = types;
        node.is_broken |= fault.is_some();
        self.states[id] = State::Done(height.unwrap_or(0));
    }
}

fn spread_breakage(model: &mut Model) {
    let mut broken: Vec<_> = (0..model.nodes.len()).filter(|id| model[*id].is_broken).collect();
    if broken.is_empty() {
        return;
    }
    let mut parents = vec![Vec::new(); model.nodes.len()];
    for (id, node) in model.nodes.iter().enumerate() {
        node.children().for_each(|child| parents[child].push(id));
    }
    while let Some(id) = broken.pop() {
        model.nodes[id].is_broken = true;
        broken.append(&mut parents[id]);
    }
}

//! A backtracking search for values of the variables (their cases, see `formula.rs`) that meet a goal, such
//! as "the old rule is true and every new rule is false".

use std::collections::HashMap;

use aicf_core::json::Number;
use indexmap::IndexMap;

use super::formula::{Case, Formula, Kind, Truth, Variable, VariableId};
use super::unknowns::{NEW, OLD};

/// Past this many choices, the search gives up.
const MAX_CHOICES: usize = 200_000;

/// Something that the search chooses a case for. Each variable has two slots: its value in the call, and a
/// stand-in for a version whose schema refuses that value.
///
/// If `currency` gains `JPY`, no old rule ever saw `JPY`. The old rules then read the stand-in, which can be
/// any old currency, so a rule that caught `EUR` and misses `JPY` is found to be escaped.
#[derive(Clone, Copy)]
pub struct Slot(usize);

/// A formula's answer, or a slot that it depends on and that has no case yet.
pub type Answer = Result<Truth, Slot>;

pub enum Progress {
    Met,
    Failed,
    Needs(Slot),
}

pub enum Finding {
    Found(Vec<(VariableId, Case)>),
    Impossible,
    GaveUp,
}

pub struct Search<'s> {
    variables: &'s IndexMap<String, Variable>,
    cases: Vec<Vec<Case>>,
    /// For each slot, the index in `cases` of its chosen case. The slots of the stand-ins come after those of
    /// the variables.
    chosen: Vec<Option<usize>>,
    /// What the answer of one `exists` implies for others over the same list, as the least [`Truth`] that
    /// each can then have. If `exists(x, x > 9)` is true, `exists(x, x > 5)` must be true too.
    floors: HashMap<(VariableId, Truth), Vec<(VariableId, Truth)>>,
    choices_left: usize,
}

fn truth_of(case: &Case) -> Truth {
    match case {
        Case::Bool(holds) => (*holds).into(),
        Case::Absent => Truth::Absent,
        _ => Truth::Error,
    }
}

impl<'s> Search<'s> {
    pub fn new(variables: &'s IndexMap<String, Variable>) -> Self {
        let cases = variables.values().map(Variable::cases).collect();
        let mut search = Self {
            variables,
            cases,
            chosen: vec![None; 2 * variables.len()],
            floors: HashMap::new(),
            choices_left: 0,
        };
        search.floors = search.find_floors();
        search
    }

    fn find_floors(&mut self) -> HashMap<(VariableId, Truth), Vec<(VariableId, Truth)>> {
        let variables = self.variables;
        let quantifiers = || {
            variables
                .values()
                .enumerate()
                .filter_map(|(id, variable)| Some((id, variable.quantifier.as_ref()?)))
        };
        let side = |id: VariableId| if variables[id].ranges[OLD].is_some() { OLD } else { NEW };
        let mut floors: HashMap<_, Vec<_>> = HashMap::new();
        for (one, (list, body)) in quantifiers() {
            for (other, (_, other_body)) in
                quantifiers().filter(|(other, (other_list, _))| *other != one && other_list == list)
            {
                for truth in [Truth::Absent, Truth::Error, Truth::True] {
                    // Both go over the same list, so the item that gives `one` the answer `truth` is also
                    // tested by `other`. The least that `other_body` can be for such an item is the floor.
                    let mut is_possible = |floor: &Truth| {
                        let goal = |search: &Self| match (
                            search.answer(body, side(one)),
                            search.answer(other_body, side(other)),
                        ) {
                            (Ok(found), _) if found != truth => Progress::Failed,
                            (_, Ok(found)) if found != *floor => Progress::Failed,
                            (Err(slot), _) | (_, Err(slot)) => Progress::Needs(slot),
                            _ => Progress::Met,
                        };
                        !matches!(self.find(&goal), Finding::Impossible)
                    };
                    let floor = [Truth::False, Truth::Absent, Truth::Error]
                        .into_iter()
                        .find(|floor| is_possible(floor));
                    floors.entry((one, truth)).or_default().push((other, floor.unwrap_or(Truth::True)));
                }
            }
        }
        floors
    }

    pub fn find(&mut self, goal: &dyn Fn(&Self) -> Progress) -> Finding {
        self.choices_left = MAX_CHOICES;
        self.chosen.fill(None);
        if self.choose(goal) {
            let chosen =
                (0..self.variables.len()).filter_map(|id| Some((id, self.case(Slot(id)).ok()?.clone())));
            Finding::Found(chosen.collect())
        } else if self.choices_left == 0 {
            Finding::GaveUp
        } else {
            Finding::Impossible
        }
    }

    fn choose(&mut self, goal: &dyn Fn(&Self) -> Progress) -> bool {
        let Slot(slot) = match goal(self) {
            Progress::Met => return true,
            Progress::Failed => return false,
            Progress::Needs(slot) => slot,
        };
        let id = slot % self.variables.len();
        for position in 0..self.cases[id].len() {
            if self.choices_left == 0 {
                break;
            }
            self.choices_left -= 1;
            self.chosen[slot] = Some(position);
            let is_admitted = if slot == id {
                self.admits(id, NEW, &self.cases[id][position])
            } else {
                self.admits(id, OLD, &self.cases[id][position])
            };
            if is_admitted && self.keeps_floors() && self.choose(goal) {
                return true;
            }
        }
        self.chosen[slot] = None;
        false
    }

    /// A version that does not read a variable admits any case of it.
    fn admits(&self, id: VariableId, side: usize, case: &Case) -> bool {
        self.variables[id].ranges[side].as_ref().is_none_or(|range| range.admits(case))
    }

    fn keeps_floors(&self) -> bool {
        let truth = |id: VariableId| self.case(Slot(id)).ok().map(truth_of);
        let mut binding = self
            .floors
            .iter()
            .filter(|((one, answer), _)| truth(*one) == Some(*answer))
            .flat_map(|(_, floors)| floors);
        binding.all(|(other, floor)| truth(*other).is_none_or(|found| found >= *floor))
    }

    fn case(&self, slot: Slot) -> Result<&Case, Slot> {
        self.chosen[slot.0].map(|position| &self.cases[slot.0 % self.variables.len()][position]).ok_or(slot)
    }

    /// The case of a variable as the rules of one version see it.
    fn read(&self, id: VariableId, side: usize) -> Result<Case, Slot> {
        let mut case = self.case(Slot(id))?;
        if !self.admits(id, side, case) {
            case = self.case(Slot(id + self.variables.len()))?;
        }
        let is_double =
            self.variables[id].ranges[side].as_ref().is_some_and(|range| range.kind == Kind::Double);
        Ok(match case {
            Case::Number(number) if is_double => Case::Number(Number::from_f64(number.as_f64())),
            _ => case.clone(),
        })
    }

    pub fn answer(&self, formula: &Formula, side: usize) -> Answer {
        match formula {
            Formula::Constant(truth) => Ok(*truth),
            Formula::Test(id, test) => Ok(test.answer(&self.read(*id, side)?)),
            Formula::Not(inner) => Ok(match self.answer(inner, side)? {
                Truth::True => Truth::False,
                Truth::False => Truth::True,
                undecided => undecided,
            }),
            Formula::And(operands) => self.settled_by(Truth::False, Truth::True, operands, side),
            Formula::Or(operands) => self.settled_by(Truth::True, Truth::False, operands, side),
            Formula::Choice(parts) => match self.answer(&parts[0], side)? {
                Truth::True => self.answer(&parts[1], side),
                Truth::False => self.answer(&parts[2], side),
                undecided => Ok(undecided),
            },
            Formula::Needs(ids, inner) => {
                for id in ids {
                    if self.read(*id, side)? == Case::Absent {
                        return Ok(Truth::Absent);
                    }
                }
                self.answer(inner, side)
            }
        }
    }

    /// Evaluates `&&` (`decisive` is false) or `||` (`decisive` is true). One decisive operand settles the
    /// answer, even if others are undecided.
    fn settled_by(&self, decisive: Truth, neutral: Truth, operands: &[Formula], side: usize) -> Answer {
        let mut open = None;
        let mut undecided = None;
        for operand in operands {
            match self.answer(operand, side) {
                Ok(truth) if truth == decisive => return Ok(decisive),
                Ok(truth) if truth == neutral => {}
                Ok(truth) => undecided = undecided.max(Some(truth)),
                Err(slot) => open = open.or(Some(slot)),
            }
        }
        open.map_or(Ok(undecided.unwrap_or(neutral)), Err)
    }
}

//! From the rules of both versions to formulas over one set of variables.

use aicf_codegen::__private::expression::{Member, Type, Typed};
use aicf_codegen::__private::resolve::{Condition, FieldCondition, FieldTest, Rule};
use aicf_codegen::__private::{Spot, layouts_at};
use aicf_core::json::{Kind as JsonKind, Number, canonical};
use aicf_core::tables::{Bound, Comparison, Expr, Id, Layout, Macro, Presence, Text};

use super::by_value::{self, Subject, literal_text};
use super::formula::{Case, Formula, Kind, Range, Source, Test, Truth, VariableId, among};
use super::terms::{FactNames, Terms, kind_of, path_key};
use super::unknowns::{Unknowns, range_of};

pub struct Translator<'t> {
    pub unknowns: Unknowns<'t>,
    pub fact_names: &'t FactNames,
}

/// False for any value, and undecided for one that is absent or fails.
const IS_THERE: Test = Test::Among { constants: Vec::new(), is_strict: false, matches_containers: false };

fn mirrored(bound: Bound) -> Bound {
    match bound {
        Bound::AtLeast => Bound::AtMost,
        Bound::Above => Bound::Below,
        Bound::AtMost => Bound::AtLeast,
        Bound::Below => Bound::Above,
    }
}

fn literal(expr: &Expr) -> Option<Case> {
    Some(match expr {
        Expr::Bool(value) => Case::Bool(*value),
        Expr::Int(value) | Expr::Duration(value) => Case::Number(Number::Signed(*value)),
        Expr::Double(bits) => Case::Number(Number::from_f64(f64::from_bits(*bits))),
        Expr::Text(text) => Case::Text(text.to_string()),
        _ => return None,
    })
}

impl Translator<'_> {
    /// `stand_in` is a condition to translate in place of the rule's own `when`.
    pub fn rule(&mut self, rule: &Rule, stand_in: Option<&Typed>, denies: bool) -> Formula {
        let policy = &self.unknowns.version.resolved.whole_policy;
        let condition = match &rule.condition {
            Condition::Flag => return Formula::is_true(self.flag(rule)),
            Condition::Field(field) => self.field(field),
            Condition::When(typed) => {
                let terms = Terms { typed: stand_in.unwrap_or(typed), policy, fact_names: self.fact_names };
                self.formula(terms, terms.root(), &[])
            }
        };
        // When the host reports a boolean fact as true, every deny rule with that fact's name fires, even one
        // that has a condition of its own.
        if denies
            && policy
                .rules()
                .any(|other| other.name == rule.name && matches!(other.condition, Condition::Flag))
        {
            let flag = self.flag(rule);
            return Formula::Or(vec![
                Formula::And(vec![Formula::Test(flag, Test::IsPresent), Formula::is_true(flag)]),
                condition,
            ]);
        }
        condition
    }

    fn flag(&mut self, rule: &Rule) -> VariableId {
        let key = format!("flag {}", self.fact_names.key(rule.own_name(), &rule.name));
        self.unknowns.variable(key, Source::Fact(rule.name.clone(), Vec::new()), range_of(&Type::Bool, true))
    }

    fn field(&mut self, FieldCondition { path, test, steps, .. }: &FieldCondition) -> Formula {
        let names: Vec<_> = path.iter().map(ToString::to_string).collect();
        let ty = steps.last().map_or(&Type::Dynamic, |last: &Member| &last.ty);
        let range = range_of(ty, steps.iter().any(|step| step.is_optional));
        let variable =
            self.unknowns.variable(path_key("args", &names), Source::Argument(names.clone()), range);
        let constant = |value: &Spot| match value.json().kind() {
            JsonKind::Bool(value) => Case::Bool(value),
            JsonKind::Number(number) => Case::Number(number),
            JsonKind::String(text) if matches!(ty, Type::Text { is_uuid: true, .. }) => {
                Case::Text(text.to_ascii_lowercase())
            }
            JsonKind::String(text) => Case::Text(text.to_owned()),
            _ => Case::Constant(canonical(value.json())),
        };
        let formula = match test {
            FieldTest::Exists => self.unknowns.test(variable, Test::IsPresent),
            FieldTest::Compare(bound, limit) => self
                .unknowns
                .test(variable, Test::Compare { bound: *bound, limit: *limit, otherwise: Truth::True }),
            FieldTest::ByValue(meaning, comparison, values) => {
                let texts: Vec<_> = values
                    .iter()
                    .map(|value| value.json().as_str().map_or_else(|| value.json().to_text(), str::to_owned))
                    .collect();
                let subject = Subject {
                    meaning: *meaning,
                    key: path_key("args", &names),
                    source: Source::Argument(names.clone()),
                    is_there: self.unknowns.test(variable, IS_THERE),
                };
                by_value::compare(&mut self.unknowns, subject, *comparison, &texts)
            }
            FieldTest::In(values) | FieldTest::NotIn(values) => {
                let constants: Vec<_> = values.iter().map(constant).collect();
                let has_containers = constants.iter().any(|constant| matches!(constant, Case::Constant(_)));
                let is_in = matches!(test, FieldTest::In(_));
                let among = self.unknowns.test(
                    variable,
                    Test::Among { constants, is_strict: false, matches_containers: is_in && !has_containers },
                );
                if is_in { among } else { among.negated() }
            }
        };
        if !self.may_be_unfilled(path) {
            return formula;
        }
        let is_unfilled =
            self.unknowns.variable(path_key("unfilled", &names), Source::Other, range_of(&Type::Bool, false));
        let is_absent = Formula::Test(variable, Test::IsPresent).negated();
        Formula::choice(
            Formula::And(vec![is_absent, Formula::is_true(is_unfilled)]),
            Formula::Constant(Truth::Unfilled),
            formula,
        )
    }

    fn may_be_unfilled(&self, path: &[Text]) -> bool {
        let tables = &self.unknowns.version.bundle.tables().schemas;
        (0..path.len()).any(|depth| {
            let mut layouts =
                layouts_at(tables, self.unknowns.version.info.compiled.input.layout, &path[..depth]);
            while let Some(layout) = layouts.pop() {
                match tables.layout(layout) {
                    Layout::Union { variants, .. } => {
                        layouts.extend(variants.iter().map(|variant| variant.layout))
                    }
                    Layout::Object { fields, .. }
                        if fields.iter().any(|field| {
                            field.name == path[depth] && field.presence == Presence::Unfilled
                        }) =>
                    {
                        return true;
                    }
                    _ => {}
                }
            }
            false
        })
    }

    /// Translates the condition `id`. `scope` has the key of the list of each enclosing macro, such as
    /// `exists`.
    fn formula(&mut self, terms: Terms<'_>, id: Id, scope: &[String]) -> Formula {
        let mut all = |ids: &[Id]| ids.iter().map(|id| self.formula(terms, *id, scope)).collect::<Vec<_>>();
        match terms.expr(id) {
            Expr::Bool(value) => Formula::Constant((*value).into()),
            Expr::Not(operand) => self.formula(terms, *operand, scope).negated(),
            Expr::And(operands) => Formula::And(all(operands)),
            Expr::Or(operands) => Formula::Or(all(operands)),
            Expr::Choice(condition, then, otherwise) => Formula::Choice(Box::new(
                [condition, then, otherwise].map(|part| self.formula(terms, *part, scope)),
            )),
            Expr::Has(member) if terms.path(*member).is_some() && !terms.can_fail(*member) => {
                self.has(terms, *member, scope)
            }
            Expr::InAs(_, item, list) | Expr::Within(_, item, list) => {
                match (self.with_literals(terms, *item, *list, scope), terms.expr(id)) {
                    (Some((subject, texts)), Expr::Within(..)) => {
                        by_value::any_of(&mut self.unknowns, None, subject, &texts)
                    }
                    (Some((subject, texts)), _) => {
                        by_value::compare(&mut self.unknowns, subject, Comparison::Equal, &texts)
                    }
                    (None, _) => self.apply(terms, id, among(vec![Case::Bool(true)]), scope),
                }
            }
            Expr::Compare(comparison, left, right) | Expr::CompareAs(_, comparison, left, right) => self
                .comparison(terms, *comparison, *left, *right, scope)
                .unwrap_or_else(|| self.opaque_comparison(terms, id, *comparison, [*left, *right], scope)),
            Expr::InTexts(item, texts) => self.apply(
                terms,
                *item,
                among(texts.iter().map(|text| Case::Text(text.to_string())).collect()),
                scope,
            ),
            Expr::InNumbers(item, numbers) => {
                self.apply(terms, *item, among(numbers.iter().copied().map(Case::Number).collect()), scope)
            }
            Expr::Macro(quantifier @ (Macro::Exists | Macro::All), list, body) => {
                let is_all = *quantifier == Macro::All;
                let exists = self.exists(terms, *list, *body, is_all, scope);
                if is_all { exists.negated() } else { exists }
            }
            _ => self.apply(terms, id, among(vec![Case::Bool(true)]), scope),
        }
    }

    fn has(&mut self, terms: Terms<'_>, member: Id, scope: &[String]) -> Formula {
        let is_present = Formula::Test(self.path(terms, member, scope), Test::IsPresent);
        match terms.path(member) {
            Some((start, _)) if start != member && matches!(terms.expr(start), Expr::Fact(_)) => {
                Formula::Needs(vec![self.path(terms, start, scope)], Box::new(is_present))
            }
            _ => is_present,
        }
    }

    /// A comparison with a constant, or with a choice between constants.
    fn comparison(
        &mut self,
        terms: Terms<'_>,
        comparison: Comparison,
        left: Id,
        right: Id,
        scope: &[String],
    ) -> Option<Formula> {
        let is_constant = |id: Id| {
            literal(terms.expr(id)).is_some()
                || literal_text(terms, id).is_some()
                || matches!(terms.expr(id), Expr::Choice(..) | Expr::Lookup(..))
        };
        let (subject, other, comparison) = match comparison {
            _ if is_constant(right) => (left, right, comparison),
            Comparison::Order(bound) => (right, left, Comparison::Order(mirrored(bound))),
            _ => (right, left, comparison),
        };
        if let Expr::Choice(condition, then, otherwise) = terms.expr(other) {
            let then = self.comparison(terms, comparison, subject, *then, scope)?;
            let otherwise = self.comparison(terms, comparison, subject, *otherwise, scope)?;
            // Splitting `a > (c ? 1 : 2)` into `c ? a > 1 : a > 2` would lose an error in `a` when `c` is
            // absent, and `missing_behavior: ignore` treats the two differently.
            let has_one_cause = !terms.can_fail(subject) || !terms.may_be_absent(*condition);
            return has_one_cause
                .then(|| Formula::choice(self.formula(terms, *condition, scope), then, otherwise));
        }
        if let Expr::Lookup(key, names, values) = terms.expr(other) {
            // A table is a choice by its key, and the same caution applies.
            if terms.can_fail(subject) && terms.may_be_absent(*key) {
                return None;
            }
            let mut rows = Vec::new();
            for (name, value) in names.iter().zip(values.iter()) {
                let is_row = self.apply(terms, *key, among(vec![Case::Text(name.to_string())]), scope);
                rows.push(Formula::choice(
                    is_row,
                    self.comparison(terms, comparison, subject, *value, scope)?,
                    Formula::Constant(Truth::False),
                ));
            }
            let has_row = self.apply(
                terms,
                *key,
                among(names.iter().map(|name| Case::Text(name.to_string())).collect()),
                scope,
            );
            return Some(Formula::choice(has_row, Formula::Or(rows), Formula::Constant(Truth::Error)));
        }
        if [subject, other].iter().any(|side| terms.ty(*side).meaning().is_some()) {
            let (subject, texts) = self
                .with_literals(terms, subject, other, scope)
                .filter(|_| !matches!(terms.ty(other), Type::List(_)))?;
            return Some(by_value::compare(&mut self.unknowns, subject, comparison, &texts));
        }
        Some(match (comparison, literal(terms.expr(other))?) {
            (Comparison::Order(bound), Case::Number(limit)) => {
                self.apply(terms, subject, Test::Compare { bound, limit, otherwise: Truth::Error }, scope)
            }
            (Comparison::Order(_), _) => return None,
            (_, constant) => {
                let equal = self.apply(
                    terms,
                    subject,
                    Test::Among { constants: vec![constant], is_strict: true, matches_containers: false },
                    scope,
                );
                if comparison == Comparison::Equal { equal } else { equal.negated() }
            }
        })
    }

    /// Translates a comparison of two terms as a test of the sign of their difference. So `a < b`, `b > a`
    /// and `a == b` share one variable, and the search knows how they relate.
    fn opaque_comparison(
        &mut self,
        terms: Terms<'_>,
        id: Id,
        comparison: Comparison,
        sides: [Id; 2],
        scope: &[String],
    ) -> Formula {
        let [left, right] = sides.map(|side| terms.typed_key(side, scope));
        let is_swapped = left > right;
        let mut key =
            if is_swapped { format!("sign({right},{left})") } else { format!("sign({left},{right})") };
        // Two untyped values, such as booleans, can be valid for `==` and an error for `<`, so ordering them
        // gets a variable of its own.
        // So can two strings that are malformed.
        let may_be_unordered = |side: &Id| terms.ty(*side).is_open() || terms.ty(*side).meaning().is_some();
        if sides.iter().any(may_be_unordered) && matches!(comparison, Comparison::Order(_)) {
            key += " in order";
        }
        let zero = Number::Signed(0);
        let test = match comparison {
            Comparison::Order(bound) => Test::Compare {
                bound: if is_swapped { mirrored(bound) } else { bound },
                limit: zero,
                otherwise: Truth::Error,
            },
            _ => Test::Among {
                constants: vec![Case::Number(zero)],
                is_strict: true,
                matches_containers: false,
            },
        };
        let formula = self.opaque(terms, id, key, Kind::Int, test, scope);
        if comparison == Comparison::NotEqual { formula.negated() } else { formula }
    }

    fn path(&mut self, terms: Terms<'_>, id: Id, scope: &[String]) -> VariableId {
        let range = Range { can_fail: terms.can_fail(id), ..range_of(terms.ty(id), terms.may_be_absent(id)) };
        let is_item = terms.path(id).is_some_and(|(start, _)| matches!(terms.expr(start), Expr::Variable(_)));
        let key =
            if is_item { format!("{} in {scope:?}", terms.key(id, scope)) } else { terms.key(id, scope) };
        self.unknowns.variable(key, terms.source(id), range)
    }

    /// The formula that applies `test` to the value of the node `id`: a literal, a path or an opaque term.
    fn apply(&mut self, terms: Terms<'_>, id: Id, test: Test, scope: &[String]) -> Formula {
        if let Some(constant) = literal(terms.expr(id)) {
            return Formula::Constant(test.answer(&constant));
        }
        if terms.path(id).is_some() {
            let variable = self.path(terms, id, scope);
            return self.unknowns.test(variable, test);
        }
        self.opaque(terms, id, terms.key(id, scope), kind_of(terms.ty(id)), test, scope)
    }

    /// Applies `test` to a term that the diff treats as a single unknown, such as `args.price * args.count`.
    /// Where it can, the formula still keeps that the term is absent whenever one of its paths is.
    fn opaque(
        &mut self,
        terms: Terms<'_>,
        id: Id,
        key: String,
        kind: Kind,
        test: Test,
        scope: &[String],
    ) -> Formula {
        let subtree = terms.subtree(id);
        let can_fail = terms.can_fail(id);
        let needs_every_path = !can_fail
            && !subtree.iter().any(|id| {
                matches!(
                    terms.expr(*id),
                    Expr::And(_) | Expr::Or(_) | Expr::Choice(..) | Expr::Has(_) | Expr::Macro(..)
                )
            });
        let range = Range {
            kind,
            can_fail,
            is_optional: !needs_every_path && terms.may_be_absent(id),
            ..Range::default()
        };
        let variable = self.unknowns.variable(format!("{key} in {scope:?}"), Source::Other, range);
        let formula = self.unknowns.test(variable, test);
        if !needs_every_path {
            return formula;
        }
        let paths = subtree.into_iter().filter(|id| terms.path(*id).is_some());
        Formula::Needs(paths.map(|path| self.path(terms, path, scope)).collect(), Box::new(formula))
    }

    /// Whether the body is true for some item, or false for some item if `is_negated`.
    fn exists(
        &mut self,
        terms: Terms<'_>,
        list: Id,
        body: Id,
        is_negated: bool,
        scope: &[String],
    ) -> Formula {
        let list_key = terms.typed_key(list, scope);
        let inner = [scope, std::slice::from_ref(&list_key)].concat();
        let mut formula = self.formula(terms, body, &inner);
        if is_negated {
            formula = formula.negated();
        }
        let range = Range {
            is_optional: terms.may_be_absent(body),
            can_fail: terms.can_fail(body),
            kind: Kind::Bool,
            ..Range::default()
        };
        let list_key = format!("{list_key} in {scope:?}");
        let variable =
            self.unknowns.variable(format!("exists({list_key},{formula:?})"), Source::Other, range);
        self.unknowns.variables[variable].quantifier = Some((list_key, formula));
        let is_there = self.apply(terms, list, IS_THERE, scope);
        Formula::if_there(is_there, Formula::is_true(variable))
    }

    /// `value` as a [`Subject`] and the texts of `literals`, if that is a literal or a list of them.
    fn with_literals(
        &mut self,
        terms: Terms<'_>,
        value: Id,
        literals: Id,
        scope: &[String],
    ) -> Option<(Subject, Vec<String>)> {
        let meaning = terms.ty(value).meaning()?;
        let ids = if let Expr::List(ids) = terms.expr(literals) { ids.to_vec() } else { vec![literals] };
        let texts: Vec<_> = ids.iter().map(|id| literal_text(terms, *id)).collect::<Option<_>>()?;
        let key = terms.key(value, scope);
        let key = if scope.is_empty() { key } else { format!("{key} in {scope:?}") };
        let is_there = self.apply(terms, value, IS_THERE, scope);
        (!texts.is_empty())
            .then_some((Subject { meaning, key, source: terms.source(value), is_there }, texts))
    }
}

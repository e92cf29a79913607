//! The calendar's functions: the accessors, `addMonths`, `date`, `timestamp` and `this`.

use aicf_core::tables::{Calendar, Expr, Function, Meaning};
use aicf_core::text::{backticked, nearest};
use aicf_core::time::{Timestamp, read_offset};

use super::Type;
use super::checker::{Checked, Checker, Operand};
use super::mistake::{Mistake, mistake};
use super::syntax::{Syntax, Word};
use super::zones::zone_names;

const NANOS_PER_DAY: i64 = 86_400_000_000_000;

/// Each period of `this(..)`, and for how many days its entries are kept. That is a day more than its length, since a
/// clock change can lengthen it.
const PERIODS: [(Calendar, i64); 4] =
    [(Calendar::ThisDay, 2), (Calendar::ThisWeek, 8), (Calendar::ThisMonth, 32), (Calendar::ThisYear, 367)];

fn is_date(ty: &Type) -> bool {
    ty.meaning() == Some(Meaning::Date)
}

impl Checker<'_> {
    /// Adds a call of `function` on `operands`, and on the zone if there is one.
    fn calendar(
        &mut self,
        function: Calendar,
        operands: &[Operand],
        zone: Option<&Syntax>,
        ty: Type,
    ) -> Checked {
        let zone = zone.map(|zone| self.zone(zone)).transpose()?;
        Ok(self.add(
            Expr::Calendar(function, operands.iter().chain(&zone).map(|operand| operand.id).collect()),
            ty,
        ))
    }

    fn zone(&mut self, syntax: &Syntax) -> Checked {
        let zone = self.text(syntax)?;
        let mut is_named = !self.typed.is_literal(zone.id);
        for (name, node) in self.typed.literals(zone.id) {
            if name == "UTC" || read_offset(name.as_bytes()).is_some() {
                continue;
            }
            is_named = true;
            if !zone_names().any(|known| known == name) {
                let help = match nearest(name, zone_names()) {
                    Some(meant) => format!("did you mean '{meant}'?"),
                    None => {
                        "write an IANA name such as 'Europe/Paris', or an offset such as '+05:30'".to_owned()
                    }
                };
                return mistake(&node.span, format!("no time zone is called {}", backticked(name)), help);
            }
        }
        self.typed.needs_named_zones |= is_named;
        Ok(zone)
    }

    /// A timestamp, or a date. A date has no time of day, and so no zone.
    fn time(&mut self, syntax: &Syntax, zone: Option<&Syntax>) -> Checked {
        let is_time = |ty: &Type| matches!(ty.meaning(), Some(Meaning::DateTime | Meaning::Date));
        let time = self.fitting(
            syntax,
            "a timestamp or a date; `timestamp(..)` and `date(..)` make those",
            is_time,
        )?;
        match zone {
            Some(zone) if is_date(&time.ty) => {
                mistake(&zone.span, "a date is the same in every zone", "leave the zone out")
            }
            _ if time.ty.is_open() => Ok(self.add(Expr::Call(Function::Timestamp, time.id), Type::Timestamp)),
            _ => Ok(self.as_timestamp(time)),
        }
    }

    pub fn accessor(&mut self, accessor: Calendar, target: &Syntax, zone: Option<&Syntax>) -> Checked {
        let time = self.time(target, zone)?;
        if is_date(&time.ty) && (Calendar::Hours..=Calendar::Milliseconds).contains(&accessor) {
            return mistake(&target.span, "a date has no time of day", "give it `format: date-time`");
        }
        self.calendar(accessor, &[time], zone, Type::Int)
    }

    pub fn add_months(&mut self, target: &Syntax, count: &Syntax, zone: Option<&Syntax>) -> Checked {
        let time = self.time(target, zone)?;
        let count = self.fitting(count, "a whole number of months", |ty| *ty == Type::Int)?;
        let ty = if is_date(&time.ty) { Type::text_of(Meaning::Date) } else { Type::Timestamp };
        self.calendar(Calendar::AddMonths, &[time, count], zone, ty)
    }

    /// `date(t)` is the day of a timestamp, and `date(s)` reads a string.
    pub fn date(&mut self, source: &Syntax, zone: Option<&Syntax>) -> Checked {
        let is_source = |ty: &Type| ty.may_be_text() || *ty == Type::Timestamp;
        let operand = self.fitting(source, "a timestamp or a string", is_source)?;
        if operand.ty.meaning() == Some(Meaning::DateTime) {
            let time = self.as_timestamp(operand);
            return self.calendar(Calendar::DayOf, &[time], zone, Type::text_of(Meaning::Date));
        }
        if let Some(zone) = zone {
            return mistake(
                &zone.span,
                "only a timestamp's day depends on a zone",
                "write `date(timestamp(..), zone)`",
            );
        }
        self.require_literals_of(operand.id, Meaning::Date)?;
        Ok(self.add(Expr::Call(Function::Read(Meaning::Date), operand.id), Type::text_of(Meaning::Date)))
    }

    /// `timestamp(d)` is the first instant of a date, and `timestamp(s)` reads a string.
    pub fn timestamp(&mut self, source: &Syntax, zone: Option<&Syntax>) -> Checked {
        let operand =
            self.fitting(source, "a string or a date", |ty| ty.may_be_text() || *ty == Type::Timestamp)?;
        let is_literal_day = zone.is_some() && self.typed.is_literal(operand.id);
        if is_date(&operand.ty) || is_literal_day {
            self.require_literals_of(operand.id, Meaning::Date)?;
            return self.calendar(Calendar::StartOf, &[operand], zone, Type::Timestamp);
        }
        if let Some(zone) = zone {
            return mistake(
                &zone.span,
                "only a date's first instant depends on a zone",
                "write `timestamp(date(..), zone)`",
            );
        }
        if let Some((_, node)) =
            self.typed.literals(operand.id).iter().find(|(text, _)| Timestamp::parse(text).is_none())
        {
            let help = "write it as in '2030-01-31T09:30:00Z', in the years 1 to 9999";
            return mistake(&node.span, "this is no timestamp", help);
        }
        Ok(self.add(Expr::Call(Function::Timestamp, operand.id), Type::Timestamp))
    }

    /// `tenant.refunds.this('month')`.
    pub fn this(&mut self, list: &Syntax, method: &Word, period: &Syntax, zone: Option<&Syntax>) -> Checked {
        let (function, days) = period_of(period)?;
        let entries = self.windowed(list, method, days * NANOS_PER_DAY)?;
        let ty = entries.ty.clone();
        self.calendar(function, &[entries], zone, ty)
    }
}

fn period_of(syntax: &Syntax) -> Result<(Calendar, i64), Mistake> {
    let found = PERIODS.into_iter().find(|(period, _)| syntax.as_text() == Some(period.as_str()));
    found.map_or_else(
        || {
            let subject = syntax.as_text().map_or_else(|| "this".to_owned(), backticked);
            mistake(&syntax.span, format!("{subject} is no period"), "write 'day', 'week', 'month' or 'year'")
        },
        Ok,
    )
}

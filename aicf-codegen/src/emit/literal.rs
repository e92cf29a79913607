//! Table rows as Rust expressions.
//!
//! Rows are nearly all of the generated text and only ever hold literals, so they are written straight
//! out, one to a line. Taking them through syn would multiply the time of an unoptimized build script.

use std::fmt::Write;

use aicf_runtime::__private::tables::*;

pub(super) trait Literal {
    fn write(&self, out: &mut String);
}

/// For values whose `Debug` form is an expression once `$prefix` is in front of it.
macro_rules! by_debug {
    ($($type:ty: $prefix:literal),*) => {$(
        impl Literal for $type {
            fn write(&self, out: &mut String) {
                let _ = write!(out, concat!($prefix, "{:?}"), self);
            }
        }
    )*};
}

by_debug!(bool: "", u8: "", u16: "", u32: "", u64: "", i64: "", Rest: "Rest::", Trigger: "Trigger::", Reach: "Reach::", Scope: "Scope::", Name: "Name::", Types: "", Number: "Number::", Bound: "Bound::", Format: "Format::", Presence: "Presence::", MissingBehavior: "MissingBehavior::");
by_debug!(AutonomyTier: "AutonomyTier::", RiskTier: "RiskTier::", CapabilityStatus: "CapabilityStatus::", CapabilityType: "CapabilityType::", SideEffect: "SideEffect::", LifecycleStep: "LifecycleStep::", LogLevel: "LogLevel::");

by_debug!(Arithmetic: "Arithmetic::", Function: "Function::", TextTest: "TextTest::", Macro: "Macro::");

impl Literal for Text {
    fn write(&self, out: &mut String) {
        // JSON reads better, and compiles faster, without an escape for each quote.
        if self.starts_with('{') && self.is_ascii() && !self.contains("\"##") && !self.contains('\r') {
            out.extend(["B(r##\"", self, "\"##)"]);
        } else {
            let _ = write!(out, "B({self:?})");
        }
    }
}

impl<T: Literal + Clone> Literal for List<T> {
    fn write(&self, out: &mut String) {
        out.push_str("B(&[");
        for (position, item) in self.iter().enumerate() {
            out.push_str(if position == 0 { "" } else { ", " });
            item.write(out);
        }
        out.push_str("])");
    }
}

impl<T: Literal> Literal for Option<T> {
    fn write(&self, out: &mut String) {
        match self {
            Some(value) => call(out, "Some(", &[("", value)], ")"),
            None => out.push_str("None"),
        }
    }
}

impl<A: Literal, B: Literal> Literal for (A, B) {
    fn write(&self, out: &mut String) {
        call(out, "(", &[("", &self.0), ("", &self.1)], ")");
    }
}

fn call(out: &mut String, open: &str, arguments: &[(&str, &dyn Literal)], close: &str) {
    out.push_str(open);
    let mut separator = "";
    for (label, value) in arguments {
        out.push_str(separator);
        out.push_str(label);
        value.write(out);
        separator = ", ";
    }
    out.push_str(close);
}

/// Writes each listed form of a type as it is listed. The match is exhaustive, so a new field or variant
/// in the runtime is a compile error here.
macro_rules! by_form {
    ($($type:ty { $($($name:ident)::+ $(($($item:ident),*))? $({$($field:ident),*})?),* })*) => {$(
        impl Literal for $type {
            fn write(&self, out: &mut String) {
                match self {$(
                    $($name)::+ $(($($item),*))? $({$($field),*})? => {
                        out.push_str(stringify!($($name)::+));
                        $(call(out, "(", &[$(("", $item)),*], ")");)?
                        $(call(out, " { ", &[$((concat!(stringify!($field), ": "), $field)),*], " }");)?
                    }
                )*}
            }
        }
    )*};
}

by_form! {
    Schema { Schema { types, checks } }
    Property { Property { name, schema, required } }
    Check {
        Check::Strings(a), Check::Values(a), Check::Bound(a, b), Check::MultipleOf(a), Check::Length { min, max },
        Check::Pattern(a), Check::Format(a), Check::Items { prefix, rest }, Check::ItemCount { min, max },
        Check::UniqueItems, Check::Contains { schema, min, max },
        Check::Properties { declared, required, patterns, others }, Check::Required(a),
        Check::PropertyCount { min, max }, Check::PropertyNames(a), Check::Dependent(a, b), Check::Also(a),
        Check::AnyOf(a), Check::OneOf(a), Check::Tagged { tag, cases }, Check::Not(a), Check::Media(a),
        Check::If { condition, then, otherwise }, Check::UnevaluatedItems(a), Check::UnevaluatedProperties(a)
    }
    Pattern { Pattern { source, matcher } }
    Matcher { Matcher::Automaton(a), Matcher::Engine(a), Matcher::Abridged(a, b) }
    Alphabet { Alphabet { starts, symbols } }
    Automaton { Automaton { columns, transitions, start } }
    Layout {
        Layout::Verbatim, Layout::Signed, Layout::Unsigned, Layout::Float, Layout::List(a), Layout::Tuple(a),
        Layout::Uuid, Layout::Object { fields, fixed, rest, size }, Layout::Union { variants, size }
    }
    Field { Field { name, layout, presence } }
    Variant { Variant { types, guard, layout } }
    Guard { Guard::Always, Guard::Tag(a, b), Guard::Valid(a) }
        Mask { Mask::Hidden, Mask::Shown, Mask::Partial { shows_scalars, constants, items, properties, others } }
    Expr {
        Expr::Bool(a), Expr::Int(a), Expr::Double(a), Expr::Text(a), Expr::Duration(a), Expr::List(a), Expr::Name(a),
        Expr::Fact(a), Expr::Attribute(a), Expr::History(a, b), Expr::Variable(a), Expr::Argument(a),
        Expr::Select(a, b), Expr::Index(a, b), Expr::Has(a), Expr::Not(a), Expr::And(a), Expr::Or(a),
        Expr::Choice(a, b, c), Expr::Compare(a, b, c), Expr::In(a, b), Expr::InTexts(a, b), Expr::InNumbers(a, b),
        Expr::Arithmetic(a, b, c), Expr::Call(a, b), Expr::TextTest(a, b, c), Expr::Matches(a, b),
        Expr::Macro(a, b, c), Expr::Field(a, b)
    }
    Comparison { Comparison::Equal, Comparison::NotEqual, Comparison::Order(a) }
    FieldTest {
        FieldTest::Exists, FieldTest::Compare(a, b), FieldTest::In { constants, matches_containers }, FieldTest::NotIn(a)
    }
    Policy { Policy { deny_if, approval_required_if, blanket, terms, facts, lists, before, after, reads_now } }
    Rule { Rule { name, reason, trigger, reads_flag, missing, states_missing, review } }
    Review { Review { condition, reviewers } }
    ReviewerRule { ReviewerRule { count, permission, requester, amend } }
    DeclaredFact { DeclaredFact { name, shape, is_attribute } }
    HistoryList { HistoryList { scope, name, read_before, read_after, retention } }
    Record { Record { value, lists, reads_output } }
    RecordValue { RecordValue::Scalars(a), RecordValue::Mapping(a) }
Offer { Offer::NotEnabled, Offer::Unsupported(a), Offer::Tool { name, descriptor, strict } }
    Descriptor { Descriptor { json, schema, is_strict, omissions } }
    Excerpt { Excerpt::Within(a, b), Excerpt::Apart(a) }
    Strict { Strict { descriptor, optional_properties, unions } }
    Shape { Shape { schema, layout, is_verbatim, is_closed, stays_valid, has_media, largest } }
    Compiled { Compiled { path, input, output, policy, masks, key_fields, offers } }
    CapabilityInfo {
        CapabilityInfo {
            id, version, status, name, summary, description, domain, tags, capability_type, autonomy_tier,
            max_autonomy_tier, risk_tier, side_effects, lifecycle, commit_capability_id, permissions,
            tenant_scoped, requires_user_context, data_scope, approval_required, idempotency_required,
            log_inputs, log_outputs, trace_attributes, input_schema, compiled
        }
    }
    Relationship { Relationship { name, target_entity, cardinality, lookup_capability } }
    EntityInfo {
        EntityInfo {
            id, version, name, summary, id_field, id_pattern, classification, field_classifications,
            relationships, lookup_capability, allowed_actions, model_guidance
        }
    }
}

//! The order in which each row's fields and variants are packed.

use super::packing::{Packed, Unpacker, edited};
use super::{
    Alphabet, Arithmetic, Automaton, AutonomyTier, Bound, Calendar, CapabilityInfo, CapabilityStatus,
    CapabilityType, Check, Comparison, Compiled, DeclaredFact, Descriptor, EntityInfo, Excerpt, Expr,
    FactPart, FieldLayout, FieldTest, Format, Function, Guard, HistoryList, HistoryRead, Layout,
    LifecycleStep, LogLevel, LookUp, Macro, Mask, Matcher, Meaning, MissingBehavior, Name, Offer, Pattern,
    PolicyRow, Presence, Properties, Property, Reach, Reading, Record, RecordValue, Relationship, Rest,
    Review, ReviewerRule, RiskTier, RuleRow, Schema, Scope, Shape, SideEffect, Strict, Text, TextTest,
    Trigger, Variant,
};
use crate::json::{Number, Types};

/// Implements `Packed` for the listed types. The patterns that it writes are exhaustive, so a field or
/// variant that is missing from the lists is a compile error.
macro_rules! packed {
    (
        structs { $($struct:ident { $($member:ident),* })* }
        enums { $($enum:ident { $($variant:ident $(($($item:ident),*))? $({ $($field:ident),* })?),* })* }
        names { $($named:ident),* }
    ) => {
        /// A checksum of the lists of fields and variants below. Generated code states the checksum that it
        /// was packed with, and does not compile against another, even if the crate's version is the same.
        pub const FORMAT: u32 = checksum(stringify!(
            $($struct $($member)*)* $($enum $($variant $($($item)*)? $($($field)*)?)*)* $($named)*
        ));

        $(impl Packed for $struct {
            #[inline]
            fn pack(&self, out: &mut String) {
                let Self { $($member),* } = self;
                $($member.pack(out);)*
            }

            fn unpack(row: &mut Unpacker) -> Self {
                Self { $($member: Packed::unpack(row)),* }
            }
        })*

        $(const _: () = {
            enum Position { $($variant),* }

            impl Packed for $enum {
                #[inline]
                fn pack(&self, out: &mut String) {
                    match self {$(
                        Self::$variant $(($($item),*))? $({ $($field),* })? => {
                            (Position::$variant as u64).pack(out);
                            $($($item.pack(out);)*)?
                            $($($field.pack(out);)*)?
                        }
                    )*}
                }

                fn unpack(row: &mut Unpacker) -> Self {
                    let position = row.number();
                    $(if position == Position::$variant as u64 {
                        $($(let $item = Packed::unpack(row);)*)?
                        return Self::$variant $(($($item),*))? $({ $($field: Packed::unpack(row)),* })?;
                    })*
                    edited()
                }
            }
        };)*

        $(impl Packed for $named {
            #[inline]
            fn pack(&self, out: &mut String) {
                Text::Borrowed(self.as_str()).pack(out);
            }

            fn unpack(row: &mut Unpacker) -> Self {
                let Ok(variant) = Text::unpack(row).parse() else { edited() };
                variant
            }
        })*
    };
}

packed! {
    structs {
        Schema { types, checks }
        Properties { declared, required, patterns, others }
        Property { name, schema, required }
        Pattern { source, matcher }
        Alphabet { starts, symbols }
        Automaton { columns, transitions, start }
        FieldLayout { name, layout, presence }
        Reading { meaning, is_plain }
        HistoryRead { list, window, period, look_up }
        LookUp { user, key, member, reading }
        Variant { types, guard, layout }
        PolicyRow {
            deny_if, approval_required_if, shadow, blanket, expires_after, terms, facts, lists, before, after,
            reads_now, window, lease, digest
        }
        RuleRow { name, reason, trigger, reads_flag, missing, states_missing, review, is_shared, reads_identity }
        Review { condition, reviewers, facts }
        FactPart { term, fact, path, volatile }
        ReviewerRule { count, permission, requester, requester_only, amend, remember }
        DeclaredFact { name, shape, is_attribute, mask, is_shadow }
        HistoryList { scope, name, read_before, read_after, retention, is_shadow }
        Record { value, lists, reads_output }
        Descriptor { json, schema, is_strict, omissions }
        Strict { descriptor, optional_properties, unions }
        Shape { schema, layout, is_verbatim, is_closed, stays_valid, has_media, largest }
        Compiled { path, input, output, policy, input_mask, output_mask, key_fields, hiding_permissions, max_result_bytes, offers }
        CapabilityInfo {
            id, version, status, name, summary, description, domain, tags, capability_type, autonomy_tier,
            max_autonomy_tier, risk_tier, side_effects, lifecycle, commit_capability_id, permissions,
            tenant_scoped, requires_user_context, data_scope, approval_required, idempotency_required,
            log_inputs, log_outputs, trace_attributes, extensions, input_schema, compiled
        }
        Relationship { name, target_entity, cardinality, lookup_capability }
        EntityInfo {
            id, version, name, summary, id_field, id_pattern, classification, field_classifications,
            relationships, lookup_capability, allowed_actions, model_guidance
        }
    }
    enums {
        Check {
            Strings(a), Values(a), Bound(a, b), MultipleOf(a), Length { min, max }, Pattern(a), Format(a),
            Items { prefix, rest }, ItemCount { min, max }, UniqueItems, Contains { schema, min, max },
            Properties(a), Required(a), PropertyCount { min, max }, PropertyNames(a), Dependent(a, b),
            Also(a), AnyOf(a), OneOf(a), Tagged { tag, cases }, Not(a), Media(a),
            DecimalBound(a, b), DecimalMultipleOf(a), Permission(a), Uncut, Path,
            If { condition, then, otherwise }, UnevaluatedItems(a), UnevaluatedProperties(a)
        }
        Matcher { Automaton(a), Engine(a), Abridged(a, b) }
        Layout {
            Verbatim, Signed, Unsigned, Float, List(a), Tuple(a), Uuid, Object { fields, fixed, rest, size },
            Union { variants, size }
        }
        Guard { Always, Tag(a, b), Valid(a) }
        Mask { Hidden, Shown, Partial { shows_scalars, constants, items, properties, others } }
        Expr {
            Bool(a), Int(a), Double(a), Text(a), Duration(a), List(a), Name(a), Fact(a), Attribute(a),
            History(a, b), Variable(a), Argument(a), Select(a, b), Index(a, b), Has(a), Not(a), And(a), Or(a),
            Choice(a, b, c), Compare(a, b, c), In(a, b), InTexts(a, b), InNumbers(a, b), Arithmetic(a, b, c),
            Call(a, b), TextTest(a, b, c), Matches(a, b), Macro(a, b, c), Field(a, b), Decimal(a, b),
            CompareAs(a, b, c, d), InAs(a, b, c), TextTestAs(a, b, c, d), Within(a, b, c), Calendar(a, b),
            Lookup(a, b, c), DecimalArithmetic(a, b, c), Entries(a), Total(a, b, c, d)
        }
        Comparison { Equal, NotEqual, Order(a) }
        FieldTest { Exists, Compare(a, b), In { constants, matches_containers }, NotIn(a), ByValue(a, b, c) }
        RecordValue { Scalars(a), Mapping(a) }
        Offer { NotEnabled, Unsupported(a), Tool { name, descriptor, strict } }
        Excerpt { Within(a, b), Apart(a) }
        Rest { Refused, Declared(a), Overflow(a) }
        Presence { Required, Optional, NullByDefault, Defaulted(a), Unfilled }
        Trigger { Flag, Field(a), When(a) }
        Reach { Nanos(a), Forever }
        Number { Signed(a), Unsigned(a), Float(a) }
        Name { Args, Output, Now, UserId, TenantId, Permissions }
        Bound { AtLeast, Above, AtMost, Below }
        Arithmetic { Add, Subtract, Multiply, Divide, Remainder }
        Function {
            Negate, Size, Sum, SumOfDoubles, LowerAscii, Int, Double, Timestamp, Said, SumOfDecimals, Last,
            Read(a), DecimalText, IsIp, IsPublic, Scheme, Hostname, EscapedPath, Domain, FileName
        }
        TextTest { StartsWith, EndsWith, Contains }
        Macro { All, Exists, ExistsOne, Filter, Map, AllIndexed, ExistsIndexed }
    }
    names {
        AutonomyTier, CapabilityStatus, CapabilityType, Format, LifecycleStep, LogLevel, MissingBehavior,
        RiskTier, Scope, SideEffect, Calendar, Meaning
    }
}

impl Packed for Types {
    #[inline]
    fn pack(&self, out: &mut String) {
        self.0.pack(out);
    }

    fn unpack(row: &mut Unpacker) -> Self {
        Self(u8::unpack(row))
    }
}

/// The checksum skips white space, because `stringify!` may space its output differently in another version
/// of Rust.
const fn checksum(text: &str) -> u32 {
    let mut sum = 0u32;
    let mut rest = text.as_bytes();
    while let [byte, others @ ..] = rest {
        if !byte.is_ascii_whitespace() {
            sum = sum.wrapping_mul(31).wrapping_add(*byte as u32);
        }
        rest = others;
    }
    sum
}

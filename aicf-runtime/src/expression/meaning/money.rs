//! Exact arithmetic. A result is worked out in full, and only then rounded half to even at 28 digits.

use aicf_core::format::Decimal;
use aicf_core::json::Number;
use aicf_core::tables::Arithmetic;
use ethnum::I256;

/// A result before it is rounded: `mantissa / 10^scale`. A product of two decimals has up to 56 digits.
#[derive(Clone, Copy, Default)]
pub struct Unrounded {
    pub mantissa: I256,
    pub scale: u32,
}

impl Unrounded {
    /// Adds a decimal. The 76 digits of the mantissa leave room for far more of them than a list can hold.
    pub fn plus(self, other: Decimal) -> Self {
        let scale = self.scale.max(other.scale);
        let mantissa =
            scaled(self.mantissa, scale - self.scale) + scaled(other.mantissa.into(), scale - other.scale);
        Self { mantissa, scale }
    }

    /// The result, and whether it is exact. It is `None` if the whole part needs more than 28 digits.
    pub fn round(self) -> Option<(Decimal, bool)> {
        let fitting =
            i128::try_from(self.mantissa).ok().and_then(|mantissa| Decimal::new(mantissa, self.scale));
        fitting
            .map(|exact| (exact, true))
            .or_else(|| quotient(self.mantissa, I256::ONE, -self.scale.cast_signed()))
    }
}

fn scaled(value: I256, places: u32) -> I256 {
    if places == 0 { value } else { value * I256::new(10).pow(places) }
}

/// `numerator / denominator * 10^exponent`, rounded, and whether it is exact.
fn quotient(numerator: I256, denominator: I256, exponent: i32) -> Option<(Decimal, bool)> {
    let fraction_at = |places: u32| {
        let shift = exponent + places.cast_signed();
        (
            scaled(numerator.abs(), shift.max(0).unsigned_abs()),
            scaled(denominator.abs(), shift.min(0).unsigned_abs()),
        )
    };
    let (top, bottom) = fraction_at(0);
    let whole = u128::try_from(top.checked_div(bottom)?).ok()?;
    let mut places = Decimal::MAX_DIGITS.checked_sub(whole.checked_ilog10().map_or(0, |log| log + 1))?;

    let (top, bottom) = fraction_at(places);
    let (mut digits, twice_left) = (i128::try_from(top / bottom).ok()?, top % bottom * 2);
    digits += i128::from(twice_left > bottom || twice_left == bottom && digits % 2 == 1);
    while places > 0 && digits % 10 == 0 {
        (digits, places) = (digits / 10, places - 1);
    }
    let is_negative = numerator.is_negative() != denominator.is_negative();
    Some((Decimal::new(if is_negative { -digits } else { digits }, places)?, twice_left == 0))
}

/// The result of one operator, and whether it is exact.
#[inline]
pub fn calculate(operator: Arithmetic, left: Decimal, right: Decimal) -> Option<(Decimal, bool)> {
    let (top, bottom) = (I256::new(left.mantissa), I256::new(right.mantissa));
    let start = Unrounded { mantissa: top, scale: left.scale };
    match operator {
        Arithmetic::Add => start.plus(right).round(),
        Arithmetic::Subtract => start.plus(Decimal { mantissa: -right.mantissa, ..right }).round(),
        Arithmetic::Multiply => Unrounded { mantissa: top * bottom, scale: left.scale + right.scale }.round(),
        Arithmetic::Divide => quotient(top, bottom, right.scale.cast_signed() - left.scale.cast_signed()),
        Arithmetic::Remainder => None,
    }
}

/// A number as a decimal. A double with more than 28 places is rounded.
#[inline]
pub fn decimal_of(number: Number) -> Option<Decimal> {
    Decimal::exactly(number).or_else(|| Decimal::parse(&format!("{:.28}", number.as_f64())))
}

/// The nearest double to an exact result. `0.1 + 0.2` is then `0.3`.
pub fn exact_double(result: Option<(Decimal, bool)>) -> Option<f64> {
    result.filter(|(_, is_exact)| *is_exact).map(|(decimal, _)| decimal.to_f64())
}

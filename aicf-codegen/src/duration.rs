//! Parsing durations in CEL's notation, such as `1h30m`, with the added unit `d` for days.

const UNITS: [(&str, i128); 9] = [
    ("ns", 1),
    ("us", 1_000),
    ("µs", 1_000),
    ("μs", 1_000),
    ("ms", 1_000_000),
    ("s", 1_000_000_000),
    ("m", 60_000_000_000),
    ("h", 3_600_000_000_000),
    ("d", 86_400_000_000_000),
];

/// The nanoseconds of a text such as `1h30m` or `-1.5s`, if they fit 64 bits.
pub fn parse_duration(text: &str) -> Option<i64> {
    let (sign, mut rest) = match text.strip_prefix('-') {
        Some(rest) => (-1, rest),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    };
    if rest == "0" {
        return Some(0);
    }
    let is_numeric = |character: char| character.is_ascii_digit() || character == '.';
    let mut total = 0i128;
    loop {
        let (number, after) = rest.split_at(rest.find(|character| !is_numeric(character))?);
        let (unit, after) = after.split_at(after.find(is_numeric).unwrap_or(after.len()));
        let (_, scale) = UNITS.iter().find(|(name, _)| *name == unit)?;
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let digits: i128 = format!("{whole}{fraction}").parse().ok()?;
        total =
            total.checked_add(digits.checked_mul(*scale)? / 10i128.checked_pow(fraction.len() as u32)?)?;
        rest = after;
        if rest.is_empty() {
            return i64::try_from(sign * total).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::parse_duration;

    #[test]
    fn units_add_up_and_nonsense_is_refused() {
        assert_eq!(["1d1h30m", "1530m", "25.5h"].map(parse_duration), [Some(91_800_000_000_000); 3]);
        assert_eq!(parse_duration("-.5ms"), Some(-500_000));
        for text in ["", "5", "h", "1w", "1 h", "1.2.3s", "300000d", "1h-1m"] {
            assert_eq!(parse_duration(text), None, "{text}");
        }
    }
}

//! Patterns for local model servers. llama.cpp answers HTTP 400 to a pattern that lacks `^` or `$`, and
//! cannot build a grammar from a class escape such as `\d`.

/// `source` with `\d` and `\w` spelt out, if it then has both anchors and no class escape.
pub(super) fn plain_pattern(source: &str) -> Option<String> {
    let mut plain = String::new();
    let mut rest = source.strip_prefix('^').map(|_| source.chars())?;
    let mut is_in_class = false;
    let mut ends_with_anchor = false;
    while let Some(character) = rest.next() {
        ends_with_anchor = character == '$' && !is_in_class;
        if character != '\\' {
            is_in_class = character == '[' || is_in_class && character != ']';
            plain.push(character);
            continue;
        }
        let class = match rest.next()? {
            'd' => "0-9",
            'w' => "A-Za-z0-9_",
            'b' | 'B' | 'D' | 'W' | 's' | 'S' | 'p' | 'P' => return None,
            escaped => {
                plain.extend(['\\', escaped]);
                continue;
            }
        };
        // In `[\w-.]` the hyphen is a literal. With `\w` spelt out, it would form the range `_-.`.
        let is_plain_hyphen = ["[-", "[^-", "\\-"].iter().any(|ending| plain.ends_with(ending));
        let has_hyphen_before = plain.ends_with('-') && !is_plain_hyphen;
        let has_hyphen_after = rest.as_str().starts_with('-') && !rest.as_str().starts_with("-]");
        if !is_in_class {
            plain.extend(["[", class, "]"]);
        } else if has_hyphen_before {
            return None;
        } else if has_hyphen_after {
            plain.extend([class, "\\"]);
        } else {
            plain.push_str(class);
        }
    }
    ends_with_anchor.then_some(plain)
}

#[cfg(test)]
mod tests {
    use super::plain_pattern;

    #[test]
    fn spells_out_digits_and_words_and_gives_up_on_the_rest() {
        for (source, plain) in [
            (r"^T-\d{3}$", Some("^T-[0-9]{3}$")),
            (r"^[\w.-]+$", Some("^[A-Za-z0-9_.-]+$")),
            (r"^[\w-.]$", Some(r"^[A-Za-z0-9_\-.]$")),
            (r"^\\d$", Some(r"^\\d$")),
            (r"^[^-\d]$", Some("^[^-0-9]$")),
            (r"^[+-\d]$", None),
            (r"^\bfoo$", None),
            (r"^5\$", None),
            (r"^a\sb$", None),
            ("abc$", None),
        ] {
            assert_eq!(plain_pattern(source).as_deref(), plain, "{source}");
        }
    }
}

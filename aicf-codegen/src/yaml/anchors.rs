//! Finding a YAML anchor that `serde_yaml` would get wrong. Once an anchor's name is defined a second time,
//! `serde_yaml` gives that name's aliases the value of the next anchor, whatever that is called. In
//! `[&a 1, &a 2, &b 900, *a]` it reads `*a` as 900.

use std::collections::HashSet;

use serde::Deserialize;
use serde::de::IgnoredAny;

/// Each probe parses the text again to find one real anchor. After this many probes, a name that only looks
/// repeated is reported as repeated.
const MAX_PROBES: usize = 200;

/// The offset and the name of the first redefined anchor whose aliases would be misread.
pub(super) fn misread(text: &str) -> Option<(usize, &str)> {
    let candidates = candidates(text);
    let mut names = HashSet::new();
    let suspect = *candidates.iter().find(|(_, name)| !names.insert(*name))?;

    // To tell real anchors from an `&` in a string or a comment, each candidate's `&` becomes `@`. No YAML
    // token can start with `@`, so parsing fails at the first real anchor. That `&` is then restored, and the
    // next probe finds the next anchor.
    let mut probe = text.to_owned();
    candidates.iter().for_each(|(offset, _)| probe.replace_range(*offset..=*offset, "@"));
    let mut defined = HashSet::new();
    let mut repeated = None;
    for _ in 0..MAX_PROBES {
        let stop = serde_yaml::Deserializer::from_str(&probe)
            .find_map(|document| IgnoredAny::deserialize(document).err())?
            .location()?;
        let (offset, name) = *candidates.iter().find(|(offset, _)| *offset == stop.index())?;
        if repeated.is_some() {
            return repeated;
        }
        if !defined.insert(name) && text[offset..].contains(&format!("*{name}")) {
            repeated = Some((offset, name));
        }
        probe.replace_range(offset..=offset, "&");
    }
    Some(suspect)
}

/// The offset and the name of everything that looks like `&name`, even in a string or a comment.
fn candidates(text: &str) -> Vec<(usize, &str)> {
    let is_in_name = |character: char| character.is_ascii_alphanumeric() || "-_".contains(character);
    let named = |(offset, _): (usize, &str)| {
        let name = text[offset + 1..].split(|character| !is_in_name(character)).next()?;
        (!name.is_empty() && !text[..offset].ends_with(is_in_name)).then_some((offset, name))
    };
    text.match_indices('&').filter_map(named).collect()
}

#[cfg(test)]
mod tests {
    use super::misread;

    #[test]
    fn only_an_anchor_that_would_be_misread_is_found() {
        let text = "é: &limit 1\nb: &limit 2\nc: &other 900\nd: *limit\n";
        assert_eq!(misread(text), Some((text.rfind("&limit").unwrap(), "limit")));
        for sound in [
            "a: &limit 1\nb: &limit 2\nd: *limit\n",
            "a: &limit 1\nb: &limit 2\nc: &other 900\nd: *other\n",
            "a: &limit 1 # &limit\nb: x &limit '&limit'\ne: |\n  &limit\nc: &other 900\nd: *limit\n",
        ] {
            assert_eq!(misread(sound), None, "{sound}");
        }
    }
}

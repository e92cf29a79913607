//! File paths that every library reads alike.

/// A path that is not doubtful.
#[derive(Clone, Copy, Debug)]
pub struct FilePath<'t>(&'t str);

impl<'t> FilePath<'t> {
    /// Gives `None` for a path whose meaning depends on the system or the library: one with `..`, a backslash,
    /// a control character, a combining mark, a leading `~`, or a drive or scheme as in `C:a`.
    pub fn parse(text: &'t str) -> Option<Self> {
        let is_odd = |letter: char| letter.is_control() || matches!(letter, '\\' | '\u{300}'..='\u{36f}');
        let is_doubtful = text.is_empty()
            || text.starts_with('~')
            || text.contains(is_odd)
            || text.bytes().find(|byte| matches!(byte, b'/' | b':')) == Some(b':')
            || Self(text).segments().any(|segment| segment == b"..");
        (!is_doubtful).then_some(Self(text))
    }

    pub fn is_absolute(self) -> bool {
        self.0.starts_with('/')
    }

    /// The segments of the normal form: `a` and `b` for `a//./b/`.
    pub fn segments(self) -> impl Iterator<Item = &'t [u8]> + Clone {
        self.0.as_bytes().split(|byte| *byte == b'/').filter(|segment| !matches!(*segment, b"" | b"."))
    }
}

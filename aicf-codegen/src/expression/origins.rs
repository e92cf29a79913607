//! Finding a part of an expression in the text that its author wrote, before names were written out.

use super::mistake::Span;

/// For each constant or variable that was written out, in order: where its text stands now, and where its name stood.
#[derive(Clone, Debug, Default)]
pub struct Origins(pub(super) Vec<(Span, Span)>);

impl Origins {
    /// The author's bytes for `span`. For a part of a constant or a variable, that is the whole name.
    pub fn written(&self, span: &Span) -> Span {
        let start = match self.0.iter().rfind(|(now, _)| now.start <= span.start) {
            Some((now, name)) if span.start < now.end => name.start,
            Some((now, name)) => name.end + span.start - now.end,
            None => span.start,
        };
        let end = match self.0.iter().rfind(|(now, _)| now.start < span.end) {
            Some((now, name)) => name.end + span.end.saturating_sub(now.end),
            None => span.end,
        };
        start..end
    }
}

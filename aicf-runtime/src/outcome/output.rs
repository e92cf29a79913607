//! What a handler returned.

use std::any::Any;

use aicf_core::json::{Builder, Document, Json, OwnedDocument, build_json, empty_object};

use crate::schema_walk::Media;
use crate::typed::{Codec, Encode};

/// Attaches one piece of media to a result, given its media type and base64 data. It returns the attachment's
/// number, or `None` if the provider cannot show such media.
pub(crate) type Attach<'a> = &'a mut dyn FnMut(&str, &str) -> Option<usize>;

/// A handler's typed output, and the same as JSON.
pub struct Output {
    pub(super) value: Box<dyn Any + Send + Sync>,
    pub document: OwnedDocument,
    /// What a model gets in place of `document`, if fields are hidden or it is shortened. With it comes the note
    /// that says what was cut.
    pub(crate) shown: Option<Box<(Document<'static>, Option<String>)>>,
    /// The strings of `for_model()` that are media, in order. They are found when it is checked.
    pub(crate) media: Vec<Media>,
    /// False for the placeholder from `Output::unspecified`, which is not validated, logged or recorded.
    pub is_real: bool,
}

impl Output {
    /// An output that has no Rust type.
    pub fn new(document: Document<'static>) -> Box<Self> {
        Box::new(Self {
            value: Box::new(()),
            document: document.into(),
            shown: None,
            media: Vec::new(),
            is_real: true,
        })
    }

    #[inline]
    pub(crate) fn with_codec<T: Any + Send + Sync, C: Codec<T>>(value: T) -> Box<Self> {
        let document = OwnedDocument::build(|out| C::wrap(&value).encode(out));
        Box::new(Self { document, value: Box::new(value), shown: None, media: Vec::new(), is_real: true })
    }

    /// Stands for a success whose output a scenario does not give.
    pub fn unspecified() -> Box<Self> {
        Box::new(Self { is_real: false, ..*Self::new(empty_object()) })
    }

    #[inline]
    pub(crate) fn for_model(&self) -> &Document<'static> {
        self.shown.as_deref().map_or(&self.document, |(shown, _)| shown)
    }

    #[inline]
    pub(super) fn note(&self) -> Option<&str> {
        self.shown.as_deref()?.1.as_deref()
    }

    /// Adds the output as a model reads it: with a marker in the place of each piece of media.
    pub(super) fn write_for_model(&self, out: &mut Builder<'_>, attach: Attach<'_>) {
        write_with_markers(self.for_model().root(), &self.media, out, attach);
    }

    /// Whether the text that a model would get is longer than `limit` bytes.
    pub(crate) fn has_more_text_than(&self, limit: usize) -> bool {
        // An upper bound on the bytes of text per unit of `size()`. An output that is within the limit even
        // at this ratio, as most are, need not be serialized to be measured.
        const MAX_GROWTH: usize = 512;
        self.for_model().root().size().saturating_mul(MAX_GROWTH) > limit
            && build_json(|out| self.write_for_model(out, &mut |_, _| None)).root().to_text().len() > limit
    }
}

/// Adds `root` with a marker in the place of each piece of its `media`.
pub(super) fn write_with_markers(root: Json<'_>, media: &[Media], out: &mut Builder<'_>, attach: Attach<'_>) {
    let mut media = media.iter().peekable();
    out.copy_replacing(root, &mut |value| {
        let Media { media_type, .. } = media.next_if(|media| media.index == value.index())?;
        Some(match attach(media_type, value.text()) {
            Some(number) => format!("[{media_type}, attachment {number} of this result]"),
            None => format!("[{media_type}, which could not be shown]"),
        })
    });
}

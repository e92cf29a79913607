//! Finding the images, sounds and files in a value.

use aicf_core::json::Json;
use aicf_core::tables::{Check, Id, Schemas};

use super::applied::for_each_passing;

/// A string that, according to its schema, holds base64 of a media type such as `image/png`.
pub struct Media {
    /// The string's [`Json::index`].
    pub index: usize,
    pub media_type: String,
}

/// The media in a valid value, in the order written.
pub fn find_media(tables: &Schemas, schema: Id, root: Json<'_>) -> Vec<Media> {
    let mut found = Vec::new();
    for_each_passing(tables, schema, root, &mut |check, value| {
        if let Check::Media(media_type) = check
            && !value.text().is_empty()
        {
            found.push(Media { index: value.index(), media_type: media_type.to_string() });
        }
    });
    found.sort_by_key(|media| media.index);
    found.dedup_by_key(|media| media.index);
    found
}

//! The provider-neutral content of a tool result, from which each provider's file builds its own form.

use aicf_core::json::Json;
use serde_json::Value;

use crate::call_id::CallId;

/// What to tell the model about one call.
pub(crate) struct Answer<'a> {
    pub id: Option<&'a CallId>,
    pub name: &'a str,
    /// The call's namespace or plugin. Only a call to one of the host's own tools can have one.
    pub namespace: Option<&'a str>,
    pub issuer: Option<&'a Value>,
    /// The output with markers in place of its media, or `{"error": {"code", "message"}}`.
    pub payload: Json<'a>,
    /// The provider's parts for the media that it can show.
    pub media_parts: Vec<Value>,
    /// The output with its media still in place. It is `None` unless the call completed.
    pub output: Option<Json<'a>>,
    pub is_error: bool,
    /// Whether the call named no tool on offer, or could not be read at all.
    pub is_unknown_tool: bool,
}

impl Answer<'_> {
    /// The id for an API that takes only a string. Some compatible servers send calls without one.
    pub fn id_text(&self) -> String {
        self.id.map(CallId::to_string).unwrap_or_default()
    }

    /// A list of content parts: the payload's text, wrapped by `text_part`, and then the media parts.
    pub fn take_parts(&mut self, text_part: fn(String) -> Value) -> Value {
        [text_part(self.payload.to_text())].into_iter().chain(self.media_parts.drain(..)).collect()
    }

    /// The bare text if there is no media, and else the list of parts.
    pub fn take_content(&mut self, text_part: fn(String) -> Value) -> Value {
        if self.media_parts.is_empty() { self.payload.to_text().into() } else { self.take_parts(text_part) }
    }
}

/// The text part of most providers.
pub(super) fn text_part(text: String) -> Value {
    Value::from_iter([("type", "text".to_owned()), ("text", text)])
}

/// One image, sound or file of an output.
pub(crate) struct Attachment<'a> {
    /// In lower case, and without parameters.
    pub media_type: &'a str,
    pub base64: &'a str,
    /// A name such as `attachment-<random id>`. It has only letters, digits and hyphens, and is unique in the
    /// conversation.
    pub name: &'a str,
}

impl Attachment<'_> {
    pub fn is_audio(&self) -> bool {
        self.media_type.starts_with("audio/")
    }

    pub fn is_image(&self) -> bool {
        self.media_type.starts_with("image/")
    }

    /// The format of an image, if it is one of the four that the models' own APIs take.
    pub fn common_image_format(&self) -> Option<&str> {
        self.media_type
            .strip_prefix("image/")
            .filter(|format| ["png", "jpeg", "gif", "webp"].contains(format))
    }

    /// The file extension of a document, if it is of a kind that models read.
    pub fn document_format(&self) -> Option<&'static str> {
        Some(match self.media_type {
            "application/pdf" => "pdf",
            "text/csv" => "csv",
            "text/html" => "html",
            "text/plain" => "txt",
            "text/markdown" => "md",
            "application/msword" => "doc",
            "application/vnd.ms-excel" => "xls",
            "application/vnd.openxmlformats-officedocument.wordprocessingml.document" => "docx",
            "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet" => "xlsx",
            _ => return None,
        })
    }

    pub fn data_url(&self) -> String {
        format!("data:{};base64,{}", self.media_type, self.base64)
    }
}

//! The JSON that answers a model's call.

use std::borrow::Cow;

use aicf_core::json::{Builder, Document, Json, build_json};

use super::output::{Attach, write_with_markers};
use super::{ModelError, Output};
use crate::schema_walk::Media;

/// What the model is told when a reviewer has changed a call's arguments.
pub(super) struct Amendment<'a> {
    /// The changed arguments and the media in them. `None` while the call is pending, since a reviewer can
    /// still change them again.
    pub arguments: Option<(Json<'a>, &'a [Media])>,
    pub did_run: bool,
}

/// Builds the answer: the output alone for an ordinary success, and otherwise an object with whichever of
/// `error`, `note`, `amended_arguments`, `output` and `shortened` apply.
pub(super) fn payload<'o>(
    output: Option<&'o Output>,
    error: Option<ModelError>,
    amendment: Option<Amendment<'_>>,
    attach: Attach<'_>,
) -> Cow<'o, Document<'static>> {
    if let (Some(output), None, None) = (output.filter(|output| output.note().is_none()), &error, &amendment)
    {
        if output.media.is_empty() {
            return Cow::Borrowed(output.for_model());
        }
        return Cow::Owned(build_json(|out| output.write_for_model(out, attach)));
    }
    Cow::Owned(build_json(|out| {
        out.object(|out| {
            if let Some(error) = error {
                add_error(&error, out);
            }
            if let Some(amendment) = amendment {
                add_amendment(&amendment, out);
            }
            if let Some(output) = output {
                out.key("output");
                output.write_for_model(out, attach);
                if let Some(note) = output.note() {
                    out.key("shortened");
                    out.string(note);
                }
            }
        });
    }))
}

fn add_error(error: &ModelError, out: &mut Builder<'_>) {
    out.key("error");
    out.object(|out| {
        out.key("code");
        out.string(error.code.as_str());
        out.key("message");
        out.string(&error.message);
    });
}

fn add_amendment(amendment: &Amendment<'_>, out: &mut Builder<'_>) {
    out.key("note");
    out.string(if amendment.did_run {
        "A reviewer changed the arguments. Tell the user what was used."
    } else {
        "A reviewer changed the arguments. The call has not run."
    });
    if let Some((arguments, media)) = amendment.arguments {
        out.key("amended_arguments");
        write_with_markers(arguments, media, out, &mut |_, _| None);
    }
}

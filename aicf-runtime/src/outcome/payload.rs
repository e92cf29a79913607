//! The JSON that answers a model's call.

use std::borrow::Cow;

use aicf_core::json::{Builder, Document, Json, build_json};
use aicf_core::schema::Media;

use super::output::{Attach, write_with_markers};
use super::{ModelError, Output};

/// What a reviewer made of a call's arguments.
pub(super) struct Amendment<'a> {
    /// With their media. A call that is still pending can be amended again, so it has none to tell.
    pub arguments: Option<(Json<'a>, &'a [Media])>,
    pub did_run: bool,
}

/// The bare output if that is all there is to tell, and else an object of the parts.
pub(super) fn payload<'o>(
    output: Option<&'o Output>,
    error: Option<ModelError>,
    amendment: Option<Amendment<'_>>,
    attach: Attach<'_>,
) -> Cow<'o, Document<'static>> {
    if let (Some(output), None) = (output, &amendment) {
        if output.media.is_empty() {
            return Cow::Borrowed(&output.document);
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

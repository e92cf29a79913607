//! The types of `bundles/awkward`. They are public so that rustdoc reads their descriptions, which
//! hold code fences, indented code, links, tags and bare URLs.

aicf_runtime::include_aicf!("bundles/awkward");

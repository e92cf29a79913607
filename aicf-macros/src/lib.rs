//! The [`aicf!`] macro: the same generated items as `aicf_codegen::compile`, with no build script.

mod stand_ins;

use std::env;
use std::path::PathBuf;

use aicf_codegen::Bundle;
use proc_macro_crate::{FoundCrate, crate_name};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::LitStr;

/// Checks the bundle in a folder, relative to the crate, and expands to its types, its `REGISTRY` and
/// its `Handlers` trait. The crate also depends on `aicf-runtime`.
///
/// ```
/// mod tools {
///     aicf_macros::aicf!("example");
/// }
///
/// assert!(tools::Input::parse("demo.greeting.get", r#"{"name": "Ada"}"#).is_ok());
/// assert!(tools::Input::parse("demo.greeting.get", r#"{"name": ""}"#).is_err());
/// ```
///
/// Editing a file that the macro read rebuilds the crate. Stable Rust lets a macro neither notice a new
/// file nor show a warning, so touch the source after adding a manifest, and run `aicf validate` for
/// warnings. The macro adds a test that fails if you forget the first. A build script has neither limit.
#[proc_macro]
pub fn aicf(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let path = syn::parse_macro_input!(input as LitStr);
    let root = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join(path.value());
    // Errors name a manifest as rustc names a source file: from the workspace's root, where cargo runs it.
    let workspace = env::current_dir().unwrap_or_default();
    let inside = root.strip_prefix(&workspace).ok().filter(|inside| !inside.as_os_str().is_empty());
    let loaded = Bundle::load_tracked(inside.unwrap_or(&root));
    let files =
        loaded.files.iter().filter_map(|file| workspace.join(file).into_os_string().into_string().ok());
    let code = loaded
        .bundle
        .and_then(|bundle| Ok(bundle.rust()? + &bundle.freshness_test(&path.value())?))
        .map_err(|error| error.to_string());
    let items = code.and_then(|code| with_runtime(&code)).unwrap_or_else(|message| {
        let error = quote::quote_spanned!(path.span()=> ::core::compile_error!(#message););
        let stand_ins = stand_ins::stand_ins(&loaded.files);
        quote!(#error #stand_ins)
    });
    quote! {
        #(const _: &[u8] = ::core::include_bytes!(#files);)*
        #items
    }
    .into()
}

/// `code`, preceded by the import of the runtime as `__aicf`. This works even if the host's `Cargo.toml`
/// renames `aicf-runtime`.
fn with_runtime(code: &str) -> Result<TokenStream, String> {
    let runtime = match crate_name("aicf-runtime") {
        Ok(FoundCrate::Name(name)) => format_ident!("{name}"),
        Ok(FoundCrate::Itself) => format_ident!("aicf_runtime"),
        Err(_) => return Err("`aicf!` needs `aicf-runtime` among the crate's dependencies".to_owned()),
    };
    let items: TokenStream =
        code.parse().map_err(|error| format!("aicf generated code that is not Rust: {error}"))?;
    Ok(quote!(use ::#runtime::__private::generated as __aicf; #items))
}

//! A Rust type, and how the runtime converts it if one of the host's own types is in it.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

pub(super) struct Held {
    pub ty: TokenStream,
    /// A marker type that tells the runtime how to convert `ty`. It is `ty` with `BySerde` in place of each
    /// of the host's types: `Vec<BySerde>` for `Vec<uuid::Uuid>`. `None` if `ty` has no such type.
    pub codec: Option<TokenStream>,
}

impl Held {
    /// This type inside `Option`, `Box` or the like.
    pub fn inside(self, wrapper: &TokenStream) -> Self {
        let Self { ty, codec } = self;
        Self { ty: quote!(#wrapper<#ty>), codec: codec.map(|codec| quote!(#wrapper<#codec>)) }
    }

    pub fn boxed_if(self, is_boxed: bool) -> Self {
        if is_boxed { self.inside(&quote!(::std::boxed::Box)) } else { self }
    }

    pub fn codec_or_direct(&self) -> TokenStream {
        self.codec.clone().unwrap_or_else(|| quote!(__aicf::Direct))
    }

    /// The `as Codec` that follows a field's or a variant's name in the runtime's macros, if it needs a
    /// codec.
    pub fn clause(&self) -> Option<TokenStream> {
        self.codec.as_ref().map(|codec| quote!(as #codec))
    }
}

impl ToTokens for Held {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.ty.to_tokens(tokens);
    }
}

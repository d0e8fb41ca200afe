//! `#[derive(ErrorCode)]`.

use heck::ToShoutySnakeCase;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Error, Fields, Ident, LitStr, Result, Variant};

const SPELLING: &str = r#"write `#[code(kind = Validation, hint = "What the caller can do.")]`; the kinds are Validation, BusinessRule, Unavailable, Timeout, PermissionDenied and Internal"#;

pub(crate) fn expand(item: TokenStream) -> Result<TokenStream> {
    let item: DeriveInput = syn::parse2(item)?;
    let name = &item.ident;
    let Data::Enum(data) = &item.data else {
        return Err(Error::new_spanned(name, "error codes are an enum, with one variant for each"));
    };
    let codes = data.variants.iter().map(code).collect::<Result<Vec<_>>>()?;
    let variants = data.variants.iter().map(|variant| &variant.ident);
    let positions = 0..codes.len();
    Ok(quote! {
        impl ::agent_skills_core::ErrorCode for #name {
            const ALL: &'static [::agent_skills_core::CodeInfo] = &[#(#codes),*];

            fn info(&self) -> &'static ::agent_skills_core::CodeInfo {
                match *self {
                    #(Self::#variants => &<Self as ::agent_skills_core::ErrorCode>::ALL[#positions],)*
                }
            }
        }
    })
}

fn code(variant: &Variant) -> Result<TokenStream> {
    let refuse = |message: &str| Err(Error::new_spanned(&variant.ident, message));
    if !matches!(variant.fields, Fields::Unit) {
        return refuse("a code has no fields; give its facts with `.because(…).with_detail(…)`");
    }
    let (mut kind, mut hint) = (None::<Ident>, None::<LitStr>);
    for attr in variant.attrs.iter().filter(|attr| attr.path().is_ident("code")) {
        attr.parse_nested_meta(|meta| {
            if meta.path.is_ident("kind") {
                kind = Some(meta.value()?.parse().map_err(|_| meta.error(SPELLING))?);
            } else if meta.path.is_ident("hint") {
                hint = Some(meta.value()?.parse()?);
            } else {
                return Err(meta.error(SPELLING));
            }
            Ok(())
        })?;
    }
    let (Some(kind), Some(hint)) = (kind, hint.filter(|hint| !hint.value().trim().is_empty()))
    else {
        return refuse(&format!("a code needs a kind and a hint: {SPELLING}"));
    };
    let description = crate::doc_comment(&variant.attrs);
    if description.is_empty() {
        return refuse("add a doc comment that says when this error happens");
    }
    let code = variant.ident.to_string().to_shouty_snake_case();
    Ok(quote! {
        ::agent_skills_core::generated::code(#code, ::agent_skills_core::ErrorKind::#kind, #description, #hint)
    })
}

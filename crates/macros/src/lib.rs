//! The macros of `agent-skills-core`, which documents and tests them.

#![expect(missing_docs, reason = "rustdoc would append these to the docs on the re-exports")]

mod contract;
mod error_code;
mod skill;

use proc_macro::TokenStream;
use syn::{Attribute, Expr, ExprLit, GenericArgument, Lit, Meta, PathArguments, Type};

#[proc_macro_attribute]
pub fn contract(options: TokenStream, item: TokenStream) -> TokenStream {
    contract::expand(options.into(), item.into())
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}

#[proc_macro_attribute]
pub fn skill(options: TokenStream, item: TokenStream) -> TokenStream {
    // The function stays even when the attribute is wrong, so that one mistake is one error.
    let generated = skill::expand(options.into(), item.clone().into());
    [item, generated.unwrap_or_else(syn::Error::into_compile_error).into()].into_iter().collect()
}

#[proc_macro_derive(ErrorCode, attributes(code))]
pub fn error_code(item: TokenStream) -> TokenStream {
    error_code::expand(item.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// An item's doc comment, on one line.
fn doc_comment(attrs: &[Attribute]) -> String {
    let lines = attrs.iter().filter_map(|attr| match &attr.meta {
        Meta::NameValue(meta) if meta.path.is_ident("doc") => match &meta.value {
            Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => Some(line.value()),
            _ => None,
        },
        _ => None,
    });
    lines.collect::<Vec<_>>().join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The `T` of a type that is written `wrapper<T, …>`.
fn first_argument<'a>(ty: &'a Type, wrapper: &str) -> Option<&'a Type> {
    let Type::Path(path) = ty else { return None };
    let last = path.path.segments.last().filter(|segment| segment.ident == wrapper)?;
    let PathArguments::AngleBracketed(arguments) = &last.arguments else { return None };
    match arguments.args.first()? {
        GenericArgument::Type(inner) => Some(inner),
        _ => None,
    }
}

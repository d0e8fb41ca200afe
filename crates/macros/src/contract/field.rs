//! From `#[field(…)]` to the attributes of serde, schemars and the builder.

use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Expr, ExprLit, Field, Ident, Lit, Result, Token, Type, parse_quote};

use super::bounds::Bounds;
use super::options::Role;

/// Rewrites a named field's attributes. Returns the function that gives its default, if it has one,
/// for the `impl` of `owner`.
pub(super) fn rewrite(
    field: &mut Field,
    owner: &Ident,
    variant: &str,
    role: &Role,
    builder: bool,
) -> Result<Option<TokenStream>> {
    let (bounds, default) = take_options(field)?;
    let ty = field.ty.clone();
    let bounds = bounds.on(&ty);
    field.attrs.push(parse_quote! {
        #[schemars(transform = |schema: &mut ::agent_skills_core::schemars::Schema| {
            #bounds.write(schema);
            ::agent_skills_core::generated::rust_type::<#ty>(schema);
        })]
    });

    // An unset field is left out of a call, so that the callee's own default applies.
    if let (Role::Call { .. }, Some(inner)) = (role, optional(&ty)) {
        let inner = quote!(#inner).to_string();
        field.attrs.push(parse_quote!(#[serde(default, skip_serializing_if = "Option::is_none")]));
        field.attrs.push(parse_quote!(#[schemars(with = #inner)]));
    }

    let (Some(default), Some(name)) = (default, &field.ident) else { return Ok(None) };
    let function = format_ident!("default_{}", format!("{variant} {name}").to_snake_case());
    let path = format!("{owner}::{function}");
    field.attrs.push(parse_quote!(#[serde(default = #path)]));
    if builder {
        field.attrs.push(parse_quote!(#[builder(default = #owner::#function())]));
    }
    Ok(Some(quote!(fn #function() -> #ty { #default })))
}

fn take_options(field: &mut Field) -> Result<(Bounds, Option<TokenStream>)> {
    let is_optional = optional(&field.ty).is_some();
    let mut bounds = Bounds::default();
    let mut default = None;
    for attr in field.attrs.extract_if(.., |attr| attr.path().is_ident("field")) {
        attr.parse_nested_meta(|meta| {
            if bounds.take(&meta)? {
                return Ok(());
            }
            if !meta.path.is_ident("default") {
                return Err(meta.error(format!("`#[field]` takes {} and default", Bounds::NAMES)));
            }
            if is_optional {
                return Err(
                    meta.error("a field with a default always has a value: drop the `Option`")
                );
            }
            default = Some(if meta.input.peek(Token![=]) {
                match meta.value()?.parse()? {
                    Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => quote!(#text.into()),
                    value => quote!(#value),
                }
            } else {
                quote!(::core::default::Default::default())
            });
            Ok(())
        })?;
    }
    Ok((bounds, default))
}

/// The `T` of an `Option<T>`.
pub(super) fn optional(ty: &Type) -> Option<&Type> {
    crate::first_argument(ty, "Option")
}

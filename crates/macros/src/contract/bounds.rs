//! Bounds, which fields and newtypes write alike.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::meta::ParseNestedMeta;
use syn::{Error, Expr, Ident, LitStr, Result, Type};

#[derive(Default)]
pub(super) struct Bounds(Vec<(Ident, TokenStream)>);

impl Bounds {
    pub(super) const NAMES: &str = "min, max, above, below, len, min_len, max_len, pattern";

    /// Takes the option if it is a bound, and says whether it was.
    pub(super) fn take(&mut self, meta: &ParseNestedMeta) -> Result<bool> {
        let Some(name) = meta.path.get_ident() else { return Ok(false) };
        let argument = match name.to_string().as_str() {
            "min" | "max" | "above" | "below" => {
                let bound: Expr = meta.value()?.parse()?;
                quote!((#bound) as f64)
            }
            "len" | "min_len" | "max_len" => {
                let bound: Expr = meta.value()?.parse()?;
                quote!(#bound)
            }
            "pattern" => {
                let pattern: LitStr = meta.value()?.parse()?;
                regex_lite::Regex::new(&pattern.value()).map_err(|error| {
                    Error::new_spanned(&pattern, format!("this is not a usable pattern: {error}"))
                })?;
                quote!(#pattern)
            }
            _ => return Ok(false),
        };
        self.0.push((name.clone(), argument));
        Ok(true)
    }

    /// Fails if there are any: for a place where they would mean nothing.
    pub(super) fn refuse(&self) -> Result<()> {
        let Some((name, _)) = self.0.first() else { return Ok(()) };
        let message = format!("bounds go on a field, as `#[field({name} = …)]`, or on a newtype");
        Err(Error::new_spanned(name, message))
    }

    /// An expression for these bounds on the type.
    pub(super) fn on(&self, ty: &Type) -> TokenStream {
        let calls =
            self.0.iter().map(|(name, argument)| quote_spanned!(name.span()=> .#name(#argument)));
        quote!(::agent_skills_core::generated::Bounds::<#ty>::default() #(#calls)*)
    }
}

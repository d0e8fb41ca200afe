//! What stands between the brackets of `#[contract(…)]`.

use proc_macro2::TokenStream;
use syn::parse::Parser;
use syn::{Error, Ident, LitStr, Result, Type};

use super::bounds::Bounds;

pub(super) enum Role {
    Plain,
    Input,
    Settings,
    Call { skill: LitStr, reads: Box<Type> },
}

pub(super) struct Options {
    pub(super) role: Role,
    pub(super) one_of: Vec<Ident>,
    pub(super) bounds: Bounds,
}

const SPELLING: &str = r#"write `#[contract]` for an output, `#[contract(input)]`, `#[contract(settings)]`, `#[contract(call = "name", reads = Type)]`, or bounds on a newtype, such as `#[contract(len = 12)]`"#;

impl Options {
    pub(super) fn parse(tokens: TokenStream) -> Result<Self> {
        let mut roles = Vec::new();
        let (mut skill, mut reads) = (None, None);
        let mut one_of = Vec::new();
        let mut bounds = Bounds::default();
        let parser = syn::meta::parser(|meta| {
            if meta.path.is_ident("input") {
                roles.push(Role::Input);
            } else if meta.path.is_ident("settings") {
                roles.push(Role::Settings);
            } else if meta.path.is_ident("call") {
                skill = Some(meta.value()?.parse()?);
            } else if meta.path.is_ident("reads") {
                reads = Some(meta.value()?.parse()?);
            } else if meta.path.is_ident("one_of") {
                meta.parse_nested_meta(|field| {
                    one_of.push(field.path.require_ident()?.clone());
                    Ok(())
                })?;
            } else if !bounds.take(&meta)? {
                return Err(meta.error(SPELLING));
            }
            Ok(())
        });
        parser.parse2(tokens.clone())?;
        match (skill, reads) {
            (Some(skill), Some(reads)) => roles.push(Role::Call { skill, reads }),
            (None, None) => {}
            _ => return Err(Error::new_spanned(tokens, SPELLING)),
        }
        if roles.len() > 1 {
            return Err(Error::new_spanned(tokens, SPELLING));
        }
        Ok(Self { role: roles.pop().unwrap_or(Role::Plain), one_of, bounds })
    }
}

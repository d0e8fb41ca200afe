//! The shape that a skill's function must have.

use quote::ToTokens;
use syn::{Error, FnArg, Result, ReturnType, Type};

pub(super) struct Signature<'a> {
    pub(super) input: &'a Type,
    pub(super) output: &'a Type,
    pub(super) takes_context: bool,
}

pub(super) const SHAPE: &str = "write `async fn name(input: Input) -> Result<Output>`, with `ctx: &Context` as a second parameter if it needs effects";

impl<'a> Signature<'a> {
    pub(super) fn read(function: &'a syn::Signature) -> Result<Self> {
        let refuse =
            |at: &dyn ToTokens, what: &str| Error::new_spanned(at, format!("{what}: {SHAPE}"));
        if function.asyncness.is_none() {
            return Err(refuse(&function.fn_token, "a skill is async"));
        }
        if !function.generics.params.is_empty() {
            return Err(refuse(&function.generics, "a skill is not generic"));
        }
        let mut types = Vec::new();
        for parameter in &function.inputs {
            match parameter {
                FnArg::Typed(parameter) => types.push(&*parameter.ty),
                FnArg::Receiver(receiver) => return Err(refuse(receiver, "a skill has no state")),
            }
        }
        let (input, takes_context) = match types[..] {
            [borrowed @ Type::Reference(_), ..] => {
                return Err(refuse(borrowed, "a skill takes its input first, by value"));
            }
            [input] => (input, false),
            [input, Type::Reference(_)] => (input, true),
            _ => return Err(refuse(&function.ident, "a skill takes one struct as its input")),
        };
        let output = ok_type(&function.output)
            .ok_or_else(|| refuse(&function.ident, "a skill returns a `Result`"))?;
        Ok(Self { input, output, takes_context })
    }
}

/// The `T` of `-> Result<T>`.
fn ok_type(returned: &ReturnType) -> Option<&Type> {
    let ReturnType::Type(_, ty) = returned else { return None };
    crate::first_argument(ty, "Result")
}

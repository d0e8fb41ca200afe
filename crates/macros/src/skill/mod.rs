//! `#[skill]`.

mod manifest;
mod signature;

use heck::ToUpperCamelCase;
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::parse::Parser;
use syn::{Error, ItemFn, LitStr, Path, Result, Visibility};

use self::manifest::{Package, Table};
use self::signature::{SHAPE, Signature};

#[derive(Default)]
struct Options {
    errors: Option<Path>,
    settings: Option<Path>,
    calls: Vec<Path>,
    manifest: Option<LitStr>,
}

impl Options {
    fn parse(tokens: TokenStream) -> Result<Self> {
        let mut options = Self::default();
        let parser = syn::meta::parser(|meta| {
            if meta.path.is_ident("errors") {
                options.errors = Some(meta.value()?.parse()?);
            } else if meta.path.is_ident("settings") {
                options.settings = Some(meta.value()?.parse()?);
            } else if meta.path.is_ident("manifest") {
                options.manifest = Some(meta.value()?.parse()?);
            } else if meta.path.is_ident("calls") {
                meta.parse_nested_meta(|call| {
                    options.calls.push(call.path);
                    Ok(())
                })?;
            } else {
                return Err(meta.error(
                    "`#[skill]` takes `errors = Type`, `settings = Type` and `calls(Type, …)`; the rest goes in Cargo.toml, under [package.metadata.skill]",
                ));
            }
            Ok(())
        });
        parser.parse2(tokens)?;
        Ok(options)
    }
}

/// The items that go beside the function.
pub(crate) fn expand(options: TokenStream, item: TokenStream) -> Result<TokenStream> {
    let options = Options::parse(options)?;
    let item: ItemFn = syn::parse2(item)
        .map_err(|_| at_attribute(format!("`#[skill]` goes on a function: {SHAPE}")))?;
    let Signature { input, output, takes_context } = Signature::read(&item.sig)?;
    let function = &item.sig.ident;
    let Package { name, version, table } = match &options.manifest {
        Some(text) => Package::written_in_place(&function.to_string(), &text.value()),
        None => Package::current(),
    }
    .map_err(at_attribute)?;
    if options.manifest.is_none() && !matches!(item.vis, Visibility::Public(_)) {
        return Err(Error::new_spanned(function, "a skill is public: write `pub async fn`"));
    }

    let word_checks = table.word_checks();
    let agreement = agreement(&options, &table)?;
    let table = serde_json::to_string(&table).map_err(at_attribute)?;
    let files = files(&options);
    let Options { errors, settings, calls, .. } = &options;
    let (errors, settings) = (errors.iter(), settings.iter());
    let context = takes_context.then(|| quote!(_ctx));
    let vis = &item.vis;
    let skill = format_ident!("{}", name.to_upper_camel_case());
    let skill_doc = format!("The `{name}` skill, to register and to call: see [`{function}`].");
    let doc = crate::doc_comment(&item.attrs);

    Ok(quote! {
        #word_checks
        #agreement

        #[doc = #skill_doc]
        #[derive(Debug, Clone, Copy)]
        #vis struct #skill;

        impl ::agent_skills_core::Skill for #skill {
            type Input = #input;
            type Output = #output;

            const NAME: &'static str = #name;
            const VERSION: &'static str = #version;
            const SOURCE: ::agent_skills_core::generated::Source = ::agent_skills_core::generated::Source {
                #files
                declare: || {
                    ::agent_skills_core::generated::Declaration::of::<Self>(#table, #doc)
                        #(.errors::<#errors>())*
                        #(.settings::<#settings>())*
                        #(.calls::<#calls>())*
                        .finish()
                },
            };

            fn run(
                _input: #input,
                _ctx: &::agent_skills_core::Context,
            ) -> impl ::core::future::Future<Output = ::agent_skills_core::Result<#output>> + ::core::marker::Send {
                #function(_input, #context)
            }
        }
    })
}

fn at_attribute(message: impl std::fmt::Display) -> Error {
    Error::new(Span::call_site(), message)
}

/// The fields of `Source` that embed the crate's files.
fn files(options: &Options) -> TokenStream {
    if options.manifest.is_some() {
        return quote!(guide: "", contract: ::core::option::Option::None,);
    }
    let [manifest, guide, contract] = ["/Cargo.toml", "/SKILL.md", "/contract.json"].map(|file| {
        quote!(::core::include_str!(::core::concat!(::core::env!("CARGO_MANIFEST_DIR"), #file)))
    });
    // Cargo rebuilds for an edit to `[package.metadata]` only if the compiler has read the file.
    quote! {
        guide: { let _ = #manifest; #guide },
        contract: ::core::option::Option::Some(#contract),
    }
}

/// Checks that the attribute and the manifest declare the same settings and calls.
fn agreement(options: &Options, table: &Table) -> Result<TokenStream> {
    match (&options.settings, table.capabilities.iter().any(|word| word == "settings")) {
        (Some(settings), false) => {
            let message = r#"add "settings" to `capabilities` in Cargo.toml"#;
            return Err(Error::new_spanned(settings, message));
        }
        (None, true) => {
            return Err(at_attribute(
                r#"Cargo.toml declares the capability "settings": name their type, as `#[skill(settings = Settings)]`"#,
            ));
        }
        _ => {}
    }
    let types = &options.calls;
    let callees: Vec<_> = table.calls.keys().collect();
    let unlisted = types.iter().map(|ty| {
        format!(
            r#"add the skill that `{}` calls to Cargo.toml: calls = {{ its-name = "1" }}"#,
            quote!(#ty)
        )
    });
    let undescribed = callees.iter().map(|callee| {
        format!(r#"Cargo.toml lists a call to {callee}: describe it with `#[contract(call = "{callee}", reads = …)]` on a struct, and name that in `#[skill(calls(…))]`"#)
    });
    let count_agrees = types.len() <= callees.len();
    Ok(quote! {
        const _: () = {
            use ::agent_skills_core::{Call, generated::contains};
            let listed: &[&str] = &[#(#callees),*];
            let described: &[&str] = &[#(<#types as Call>::SKILL),*];
            #(::core::assert!(contains(listed, <#types as Call>::SKILL), "{}", #unlisted);)*
            #(::core::assert!(contains(described, #callees), "{}", #undescribed);)*
            ::core::assert!(#count_agrees, "`calls(…)` takes one struct for each skill that is called");
        };
    })
}

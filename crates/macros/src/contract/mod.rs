//! `#[contract]`.

mod bounds;
mod field;
mod newtype;
mod options;

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::{Attribute, Data, DeriveInput, Error, Fields, Ident, Result};

use self::options::{Options, Role};

pub(crate) fn expand(options: TokenStream, item: TokenStream) -> Result<TokenStream> {
    let options = Options::parse(options)?;
    let item: DeriveInput = syn::parse2(item).map_err(|error| Error::new(error.span(), SHAPES))?;
    if !item.generics.params.is_empty() {
        let message = "a contract has one schema, so its types have no parameters; use owned types such as `String`";
        return Err(Error::new_spanned(&item.generics, message));
    }
    match &item.data {
        Data::Struct(data) => match &data.fields {
            Fields::Named(_) => structure(&options, item),
            Fields::Unnamed(fields) if fields.unnamed.len() == 1 => {
                newtype::expand(&options, &item, &fields.unnamed[0])
            }
            _ => Err(Error::new_spanned(&item.ident, SHAPES)),
        },
        Data::Enum(_) => enumeration(&options, item),
        Data::Union(_) => Err(Error::new_spanned(&item.ident, SHAPES)),
    }
}

const SHAPES: &str = "`#[contract]` goes on a struct with named fields (`struct Name {}` if it has none), a newtype or an enum";

fn structure(options: &Options, mut item: DeriveInput) -> Result<TokenStream> {
    options.bounds.refuse()?;
    let name = item.ident.clone();
    let one_of = one_of(options, &item)?;
    let mut defaults = Vec::new();
    if let Data::Struct(data) = &mut item.data {
        let builder = matches!(options.role, Role::Input);
        for field in &mut data.fields {
            defaults.extend(field::rewrite(field, &name, "", &options.role, builder)?);
        }
    }
    let (builder, marker) = match &options.role {
        Role::Input => (
            quote! {
                #[derive(::agent_skills_core::generated::bon::Builder)]
                #[builder(crate = ::agent_skills_core::generated::bon, on(String, into))]
            },
            quote!(impl ::agent_skills_core::SkillInput for #name {}),
        ),
        Role::Plain => (quote!(), quote!(impl ::agent_skills_core::SkillOutput for #name {})),
        Role::Settings => (quote!(), quote!(impl ::agent_skills_core::Settings for #name {})),
        Role::Call { skill, reads } => (
            quote!(),
            quote! {
                impl ::agent_skills_core::Call for #name {
                    const SKILL: &'static str = #skill;
                    type Reads = #reads;
                }
            },
        ),
    };
    let derives = derives(&options.role);
    Ok(quote! {
        #derives
        #builder
        #one_of
        #item
        #marker
        impl #name { #(#defaults)* }
    })
}

fn enumeration(options: &Options, mut item: DeriveInput) -> Result<TokenStream> {
    options.bounds.refuse()?;
    if matches!(options.role, Role::Call { .. }) || !options.one_of.is_empty() {
        return Err(Error::new_spanned(&item.ident, "`call` and `one_of` go on a struct"));
    }
    let name = item.ident.clone();
    let mut defaults = Vec::new();
    let mut plain = true;
    if let Data::Enum(data) = &mut item.data {
        for variant in &mut data.variants {
            plain &= variant.fields.is_empty();
            let prefix = variant.ident.to_string();
            for field in &mut variant.fields {
                if field.ident.is_some() {
                    defaults.extend(field::rewrite(field, &name, &prefix, &options.role, false)?);
                } else {
                    let ty = &field.ty;
                    field.attrs.push(syn::parse_quote! {
                        #[schemars(transform = ::agent_skills_core::generated::rust_type::<#ty>)]
                    });
                }
            }
        }
    }
    let derives = derives(&options.role);
    let value_traits = plain.then(|| quote!(#[derive(Copy, Eq, PartialOrd, Ord, Hash)]));
    let casing = (!has_serde_option(&item.attrs, "rename_all"))
        .then(|| quote!(#[serde(rename_all = "snake_case")]));
    Ok(quote! {
        #derives
        #value_traits
        #casing
        #item
        impl #name { #(#defaults)* }
    })
}

fn derives(role: &Role) -> TokenStream {
    let closed = (!matches!(role, Role::Plain)).then(|| quote!(#[serde(deny_unknown_fields)]));
    quote! {
        #[derive(
            Debug,
            Clone,
            PartialEq,
            ::agent_skills_core::serde::Serialize,
            ::agent_skills_core::serde::Deserialize,
            ::agent_skills_core::schemars::JsonSchema,
        )]
        #[serde(crate = "::agent_skills_core::serde")]
        #[schemars(crate = "::agent_skills_core::schemars")]
        #[non_exhaustive]
        #closed
    }
}

fn one_of(options: &Options, item: &DeriveInput) -> Result<Option<TokenStream>> {
    let Data::Struct(data) = &item.data else { return Ok(None) };
    let name_of = |wanted: &Ident| {
        let field = data.fields.iter().find(|field| field.ident.as_ref() == Some(wanted));
        let Some(field) = field.filter(|field| field::optional(&field.ty).is_some()) else {
            return Err(Error::new_spanned(wanted, "`one_of` lists this struct's `Option` fields"));
        };
        if has_serde_option(&field.attrs, "rename") || has_serde_option(&item.attrs, "rename_all") {
            return Err(Error::new_spanned(wanted, "a field in `one_of` cannot be renamed"));
        }
        Ok(wanted.unraw().to_string())
    };
    let names = options.one_of.iter().map(name_of).collect::<Result<Vec<_>>>()?;
    Ok((!names.is_empty()).then(|| {
        quote! {
            #[schemars(transform = |schema: &mut ::agent_skills_core::schemars::Schema| {
                ::agent_skills_core::generated::one_of(schema, &[#(#names),*]);
            })]
        }
    }))
}

/// Whether the author wrote `#[serde(… option …)]`.
fn has_serde_option(attrs: &[Attribute], option: &str) -> bool {
    attrs
        .iter()
        .filter(|attr| attr.path().is_ident("serde"))
        .filter_map(|attr| attr.meta.require_list().ok())
        .flat_map(|list| list.tokens.clone())
        .any(|token| token.to_string() == option)
}

//! A string or a number that cannot hold a value outside its bounds.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{DeriveInput, Error, Field, Result, Type, Visibility};

use super::options::{Options, Role};

pub(super) fn expand(options: &Options, item: &DeriveInput, field: &Field) -> Result<TokenStream> {
    let DeriveInput { attrs, vis, ident: name, .. } = item;
    if !matches!(options.role, Role::Plain) || !options.one_of.is_empty() {
        let message = "a newtype takes only bounds; an input, settings or a call is a struct with named fields";
        return Err(Error::new_spanned(name, message));
    }
    if !matches!(field.vis, Visibility::Inherited) {
        let message =
            "drop `pub`: a newtype is built with `try_from` or `parse`, which check its bounds";
        return Err(Error::new_spanned(&field.vis, message));
    }
    let inner = &field.ty;
    let is = |wanted: &str| matches!(inner, Type::Path(path) if path.path.segments.last().is_some_and(|last| last.ident == wanted));
    let bounds = options.bounds.on(inner);
    let label = name.to_string();
    let description = crate::doc_comment(attrs);
    let describe = (!description.is_empty())
        .then(|| quote!(schema.insert("description".to_owned(), #description.into());));
    let total_order = (!is("f32") && !is("f64")).then(|| quote!(#[derive(Eq, Ord, Hash)]));
    let copy = (!is("String")).then(|| quote!(#[derive(Copy)]));
    let parse = is("String").then(|| {
        quote! {
            impl ::core::str::FromStr for #name {
                type Err = skills::SkillError;

                fn from_str(text: &str) -> skills::Result<Self> {
                    text.to_owned().try_into()
                }
            }
        }
    });

    Ok(quote! {
        #(#attrs)*
        #[derive(Debug, Clone, PartialEq, PartialOrd)]
        #total_order
        #copy
        #vis struct #name(::agent_skills_core::generated::Checked<#inner, #name>);

        const _: () = {
            use ::agent_skills_core as skills;
            use skills::generated::{Bounds, Checked, Newtype};
            use skills::{schemars, serde};

            impl Newtype<#inner> for #name {
                const NAME: &'static str = #label;

                fn bounds() -> &'static Bounds<#inner> {
                    static BOUNDS: ::std::sync::LazyLock<Bounds<#inner>> =
                        ::std::sync::LazyLock::new(|| #bounds);
                    &BOUNDS
                }
            }

            impl ::core::convert::TryFrom<#inner> for #name {
                type Error = skills::SkillError;

                fn try_from(value: #inner) -> skills::Result<Self> {
                    Checked::new(value).map(Self)
                }
            }

            #parse

            impl ::core::convert::From<#name> for #inner {
                fn from(value: #name) -> Self {
                    value.0.into_inner()
                }
            }

            impl ::core::ops::Deref for #name {
                type Target = #inner;

                fn deref(&self) -> &#inner {
                    self.0.get()
                }
            }

            impl ::core::fmt::Display for #name {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    ::core::fmt::Display::fmt(self.0.get(), f)
                }
            }

            impl serde::Serialize for #name {
                fn serialize<S: serde::Serializer>(&self, to: S) -> skills::Result<S::Ok, S::Error> {
                    serde::Serialize::serialize(self.0.get(), to)
                }
            }

            impl<'de> serde::Deserialize<'de> for #name {
                fn deserialize<D: serde::Deserializer<'de>>(from: D) -> skills::Result<Self, D::Error> {
                    let value = <#inner as serde::Deserialize>::deserialize(from)?;
                    Self::try_from(value).map_err(|error| serde::de::Error::custom(error.message))
                }
            }

            impl schemars::JsonSchema for #name {
                fn inline_schema() -> bool {
                    true
                }

                fn schema_name() -> ::std::borrow::Cow<'static, str> {
                    #label.into()
                }

                fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                    let mut schema = generator.subschema_for::<#inner>();
                    <Self as Newtype<#inner>>::bounds().write(&mut schema);
                    skills::generated::inner_type::<#inner>(&mut schema);
                    #describe
                    schema
                }
            }
        };
    })
}

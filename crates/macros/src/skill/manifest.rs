//! Reads `[package.metadata.skill]` while the skill compiles.

use std::collections::BTreeMap;
use std::path::PathBuf;

use heck::ToKebabCase;
use proc_macro2::TokenStream;
use quote::quote;
use serde::{Deserialize, Serialize};

/// The table's keys and types. `core` knows which words each key takes: see [`Table::word_checks`].
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Table {
    domain: String,
    owner: String,
    tier: String,
    layer: String,
    effect: String,
    timeout: String,
    #[serde(default)]
    pub(super) capabilities: Vec<String>,
    #[serde(default)]
    exports: Vec<String>,
    #[serde(default)]
    pub(super) calls: BTreeMap<String, String>,
    #[serde(default)]
    inline: bool,
}

/// The keys that every manifest has.
const REQUIRED: &str = r#"domain = "common"
owner = "@org/team"
tier = "domain"
layer = "atomic"
effect = "read"
timeout = "5s""#;

pub(super) struct Package {
    pub(super) name: String,
    pub(super) version: String,
    pub(super) table: Table,
}

impl Package {
    /// The crate that is being compiled.
    pub(super) fn current() -> Result<Self, String> {
        let cargo =
            |key| std::env::var(key).map_err(|_| "a skill must be built by Cargo".to_owned());
        let folder = PathBuf::from(cargo("CARGO_MANIFEST_DIR")?);
        let package = cargo("CARGO_PKG_NAME")?;
        let name = package.strip_prefix("skill-").filter(|name| is_skill_name(name)).ok_or(format!(
            "a skill's package is `skill-` and a kebab-case name that starts with a letter, such as `skill-count-words`; this one is `{package}`"
        ))?;
        let text = std::fs::read_to_string(folder.join("Cargo.toml"))
            .map_err(|error| format!("cannot read Cargo.toml: {error}"))?;
        let manifest: toml::Value = toml::from_str(&text).map_err(|error| error.to_string())?;
        let table = ["package", "metadata", "skill"]
            .into_iter()
            .try_fold(&manifest, |table, key| table.get(key))
            .ok_or(format!("add to Cargo.toml:\n\n[package.metadata.skill]\n{REQUIRED}"))?;
        let table = Table::read(table.clone())?;
        for (file, remedy) in [
            ("SKILL.md", "`cargo xtask new` scaffolds a skill with one"),
            ("contract.json", "`cargo xtask sync` generates it"),
        ] {
            if !folder.join(file).is_file() {
                return Err(format!("the skill has no {file} beside its Cargo.toml; {remedy}"));
            }
        }
        Ok(Self { name: name.to_owned(), version: cargo("CARGO_PKG_VERSION")?, table })
    }

    /// A skill for a test, whose table stands in its attribute.
    pub(super) fn written_in_place(function: &str, text: &str) -> Result<Self, String> {
        let parse = |text: &str| text.parse::<toml::Table>().map_err(|error| error.to_string());
        let mut table = parse(REQUIRED)?;
        table.extend(parse(text)?);
        let version = table.remove("version");
        Ok(Self {
            name: function.to_kebab_case(),
            version: version.as_ref().and_then(toml::Value::as_str).unwrap_or("1.0.0").to_owned(),
            table: Table::read(table.into())?,
        })
    }
}

fn is_skill_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.is_ascii()
        && name == name.to_kebab_case()
}

impl Table {
    fn read(table: toml::Value) -> Result<Self, String> {
        let table: Self = table.try_into().map_err(|error: toml::de::Error| {
            let error = error.to_string().trim().replace('\n', " ");
            format!("in Cargo.toml, [package.metadata.skill]: {error}. Every skill has at least:\n\n{REQUIRED}")
        })?;
        for (callee, requirement) in &table.calls {
            semver::VersionReq::parse(requirement).map_err(|error| {
                format!(r#"in Cargo.toml, `calls.{callee}` takes a version requirement such as "1.2": {error}"#)
            })?;
        }
        Ok(table)
    }

    /// Constants that fail to compile when a key has a word that `core` does not know.
    pub(super) fn word_checks(&self) -> TokenStream {
        let Self { tier, layer, effect, timeout, capabilities, .. } = self;
        quote! {
            const _: () = ::agent_skills_core::Tier::expect(#tier);
            const _: () = ::agent_skills_core::Layer::expect(#layer);
            const _: () = ::agent_skills_core::Effect::expect(#effect);
            const _: () = ::agent_skills_core::Timeout::expect(#timeout);
            #(const _: () = ::agent_skills_core::Capability::expect(#capabilities);)*
        }
    }
}

//! A contract from a skill's types and manifest.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::Value;

use crate::{Call, CallContract, Contract, ErrorCode, ErrorContract, Manifest, Settings, Skill};

#[derive(Debug)]
pub struct Declaration {
    contract: Contract,
    requirements: BTreeMap<String, String>,
}

impl Declaration {
    /// `manifest` is `[package.metadata.skill]` as JSON, and `doc` the function's doc comment.
    pub fn of<S: Skill>(manifest: &str, doc: &str) -> Self {
        let mut manifest: Manifest =
            serde_json::from_str(manifest).expect("`#[skill]` has checked the manifest");
        manifest.capabilities.sort();
        manifest.capabilities.dedup();
        let contract = Contract {
            format: Contract::FORMAT,
            name: S::NAME.to_owned(),
            domain: manifest.domain,
            description: doc.to_owned(),
            use_when: Vec::new(),
            do_not_use_when: Vec::new(),
            success: String::new(),
            owner: manifest.owner,
            tier: manifest.tier,
            layer: manifest.layer,
            effect: manifest.effect,
            timeout_ms: manifest.timeout.as_millis(),
            inline: manifest.inline,
            capabilities: manifest.capabilities,
            exports: manifest.exports,
            calls: BTreeMap::new(),
            settings: None,
            input: read_schema::<S::Input>(),
            output: written_schema::<S::Output>(),
            errors: Vec::new(),
            examples: Vec::new(),
        };
        Self { contract, requirements: manifest.calls }
    }

    pub fn errors<E: ErrorCode>(mut self) -> Self {
        self.contract.errors.extend(E::ALL.iter().map(|info| ErrorContract {
            code: info.code.to_owned(),
            kind: info.kind,
            description: info.description.to_owned(),
            hint: info.hint.to_owned(),
        }));
        self
    }

    pub fn settings<T: Settings>(mut self) -> Self {
        self.contract.settings = Some(read_schema::<T>());
        self
    }

    pub fn calls<C: Call>(mut self) -> Self {
        let call = CallContract {
            version: self.requirements[C::SKILL].clone(),
            sends: written_schema::<C>(),
            reads: read_schema::<C::Reads>(),
        };
        self.contract.calls.insert(C::SKILL.to_owned(), call);
        self
    }

    pub fn finish(self) -> Contract {
        self.contract
    }
}

/// The JSON that a `T` can be read from.
fn read_schema<T: JsonSchema>() -> Value {
    schema::<T>(SchemaSettings::draft2020_12().for_deserialize())
}

/// The JSON that a `T` can be written as.
fn written_schema<T: JsonSchema>() -> Value {
    schema::<T>(SchemaSettings::draft2020_12().for_serialize())
}

fn schema<T: JsonSchema>(settings: SchemaSettings) -> Value {
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    // The title is the Rust name, which tells a model nothing.
    schema.remove("title");
    schema.to_value()
}

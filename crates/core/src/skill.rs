//! A skill, with its types and without them.

use std::fmt;
use std::pin::Pin;

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::decode::decode;
use crate::generated::Source;
use crate::{Context, Contract, ContractError, ErrorCode, PlatformError, Result};

/// A boxed future that can move between threads.
pub type BoxFuture<'a, T> = Pin<Box<dyn Future<Output = T> + Send + 'a>>;

/// A function with a name, a version and a contract. [`macro@crate::skill`] implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a skill",
    note = "`#[skill]` names the type after the package: `skill-count-words` has `CountWords`",
    note = "if it is that type, check that it and the runtime use the same major version of agent-skills-core"
)]
pub trait Skill: 'static {
    /// What callers send.
    type Input: SkillInput;
    /// What it answers.
    type Output: SkillOutput;

    /// The kebab-case name that every interface uses.
    const NAME: &'static str;
    /// The crate's version.
    const VERSION: &'static str;
    #[doc(hidden)]
    const SOURCE: Source;

    /// The function alone. Callers go through a registry, which adds validation and the deadline.
    fn run(input: Self::Input, ctx: &Context) -> impl Future<Output = Result<Self::Output>> + Send;
}

/// A struct with `#[contract(input)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a skill's input",
    note = "an input is a struct with named fields and `#[contract(input)]`"
)]
pub trait SkillInput: Serialize + DeserializeOwned + JsonSchema + Send + 'static {}

/// A struct with `#[contract]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a skill's output",
    note = "an output is a struct with named fields and `#[contract]`, so that it can gain fields"
)]
pub trait SkillOutput: Serialize + DeserializeOwned + JsonSchema + Send + 'static {}

/// A [`Skill`] that takes and gives JSON, so that different skills fit in one list.
#[derive(Clone, Copy)]
pub struct AnySkill {
    name: &'static str,
    version: &'static str,
    source: &'static Source,
    run: fn(Value, Context) -> BoxFuture<'static, Result<Value>>,
    in_workspace: bool,
}

impl AnySkill {
    /// Erases a skill's types.
    pub const fn of<S: Skill>() -> Self {
        Self {
            name: S::NAME,
            version: S::VERSION,
            source: &S::SOURCE,
            run: run_on_json::<S>,
            in_workspace: false,
        }
    }

    /// Marks it as built from the workspace's own sources, as the generated catalog does.
    ///
    /// There a caller may require the version that its callee is about to be released as, so a
    /// registry does not compare the versions of two such skills. The gate proves that they fit.
    #[must_use]
    pub const fn in_workspace(self) -> Self {
        Self { in_workspace: true, ..self }
    }

    /// Whether it was marked by [`AnySkill::in_workspace`].
    pub fn is_in_workspace(&self) -> bool {
        self.in_workspace
    }

    /// The kebab-case name that every interface uses.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The crate's version.
    pub fn version(&self) -> &'static str {
        self.version
    }

    /// The text of its `SKILL.md`.
    pub fn guide(&self) -> &'static str {
        self.source.guide
    }

    /// The contract that it was released with: its `contract.json`.
    pub fn contract(&self) -> Result<Contract, ContractError> {
        self.source.contract.map_or_else(|| Ok(self.declared_contract()), Contract::from_json)
    }

    /// The contract that its code and manifest declare now, from which `contract.json` is
    /// generated. What `SKILL.md` and `cases.yaml` add is empty.
    pub fn declared_contract(&self) -> Contract {
        (self.source.declare)()
    }

    /// The function alone, on input that its schema has accepted.
    pub fn run(&self, input: Value, ctx: Context) -> BoxFuture<'static, Result<Value>> {
        (self.run)(input, ctx)
    }
}

fn run_on_json<S: Skill>(json: Value, ctx: Context) -> BoxFuture<'static, Result<Value>> {
    Box::pin(async move {
        let input = decode(&json).map_err(|misfit| {
            let problem = json!({ "path": misfit.path, "message": misfit.message });
            PlatformError::InvalidInput
                .because(misfit.to_string())
                .with_detail("missing_fields", json!([]))
                .with_detail("problems", [problem])
        })?;
        drop(json);
        serde_json::to_value(S::run(input, &ctx).await?).map_err(|error| {
            PlatformError::OutputOffContract.because(format!("the output is not JSON: {error}"))
        })
    })
}

impl fmt::Debug for AnySkill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}@{}", self.name, self.version)
    }
}

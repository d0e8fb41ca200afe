//! Where a new workspace takes the platform's crates from.

use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};
use toml_edit::{InlineTable, Key, Value};

use crate::workspace::{CORE, Workspace};

const CRATES: [&str; 4] = ["agent-skills-app", CORE, "agent-skills-harness", "agent-skills-xtask"];

#[derive(clap::Args)]
#[command(next_help_heading = "Where agent-skills comes from")]
pub(super) struct Options {
    /// A checkout [default: the one that holds the current directory]
    #[arg(long, value_name = "DIR", group = "source")]
    path: Option<Utf8PathBuf>,
    /// A git repository
    #[arg(long, value_name = "URL", group = "source")]
    git: Option<String>,
    /// Its tag or commit [default: its default branch, as Cargo.lock then records it]
    #[arg(long, requires = "git")]
    rev: Option<String>,
    /// A Cargo registry to which it was published
    #[arg(long, value_name = "NAME", group = "source", requires = "index")]
    registry: Option<String>,
    /// That registry's index, such as sparse+https://HOST/api/packages/ORG/cargo/
    #[arg(long, value_name = "URL", requires = "registry")]
    index: Option<String>,
}

pub(super) enum Source<'a> {
    Checkout(Workspace),
    Git { url: &'a str, rev: Option<&'a str> },
    Registry { name: &'a str, index: &'a str },
}

impl Options {
    pub(super) fn resolve(&self) -> Result<Source<'_>> {
        if let Some(url) = &self.git {
            return Ok(Source::Git { url, rev: self.rev.as_deref() });
        }
        if let (Some(name), Some(index)) = (&self.registry, &self.index) {
            return Ok(Source::Registry { name, index });
        }
        let dir = self.path.as_deref().unwrap_or(Utf8Path::new("."));
        let has_ours = |found: &Workspace| CRATES.iter().all(|name| found.package(name).is_some());
        Workspace::load(dir).ok().filter(has_ours).map(Source::Checkout).with_context(|| {
            format!("`{dir}` is no checkout of agent-skills; use `--path`, `--git` or `--registry`")
        })
    }
}

impl Source<'_> {
    /// The lines of `[workspace.dependencies]`.
    pub(super) fn dependencies(&self) -> String {
        CRATES.map(|name| format!("{name} = {}\n", self.dependency(name))).concat()
    }

    /// Each has a version, without which no skill could be published.
    fn dependency(&self, name: &str) -> InlineTable {
        let linked =
            if name == CORE { agent_skills_core::VERSION } else { env!("CARGO_PKG_VERSION") };
        let mut entry = InlineTable::from_iter([("version", linked)]);
        match self {
            Self::Checkout(checkout) => {
                if let Some(package) = checkout.package(name) {
                    let dir = checkout.root.join(checkout.dir_of(package));
                    entry.extend([("version", package.version.to_string()), ("path", dir.into())]);
                }
            }
            Self::Git { url, rev } => {
                entry.extend([("git", *url)].into_iter().chain(rev.map(|rev| ("rev", rev))));
            }
            Self::Registry { name, .. } => entry.extend([("registry", *name)]),
        }
        entry
    }

    /// What `.cargo/config.toml` must say of it.
    pub(super) fn cargo_config(&self) -> String {
        let Self::Registry { name, index } = self else { return String::new() };
        let (name, index) = (Key::new(*name), Value::from(*index));
        format!("\n[registries.{name}]\nindex = {index}\ncredential-provider = \"cargo:token\"")
    }

    /// What `[sources]` in `deny.toml` must say of it.
    pub(super) fn allowance(&self) -> String {
        match self {
            Self::Checkout(_) => String::new(),
            Self::Git { url, .. } => format!("allow-git = [{}]\n", Value::from(*url)),
            Self::Registry { index, .. } => {
                let public = Value::from("https://github.com/rust-lang/crates.io-index");
                format!("allow-registry = [{public}, {}]\n", Value::from(*index))
            }
        }
    }
}

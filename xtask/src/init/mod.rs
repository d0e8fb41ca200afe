//! `cargo xtask init DIR`: a skills workspace for another team.

mod source;

use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use heck::ToKebabCase;

use self::source::Source;
use crate::git::Git;
use crate::sync::{self, Generated};
use crate::template::template;
use crate::workspace::Workspace;
use crate::{names, terminal};

const PLACEHOLDER_OWNER: &str = "@your-org/platform";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A folder that is new or empty
    dir: Utf8PathBuf,
    /// What its server binary is called [default: after the folder]
    #[arg(long)]
    name: Option<String>,
    /// Who reviews grants, base skills and all else outside skills/
    #[arg(long, value_name = "@ORG/TEAM", value_parser = names::owner)]
    #[arg(default_value = PLACEHOLDER_OWNER)]
    owner: String,
    #[command(flatten)]
    source: source::Options,
}

pub(crate) fn run(args: &Args) -> Result<ExitCode> {
    let source = args.source.resolve()?;
    let root = camino::absolute_utf8(&args.dir)?;
    ensure_empty(&root)?;
    let name = binary_name(args.name.as_deref(), &root)?;

    for file in files(&name, &args.owner, &source) {
        file.save(&root)?;
    }
    if let Source::Checkout(checkout) = &source {
        // Start from the versions that the platform was tested with.
        fs_err::copy(checkout.root.join("Cargo.lock"), root.join("Cargo.lock"))?;
    }
    let git = Git::new(&root);
    if !git.succeeds(["rev-parse", "--git-dir"])? {
        git.read(["init", "--initial-branch=main"])?;
    }
    sync::write_shared(&Workspace::load(&root)?).with_context(|| {
        format!("{root} is made, but agent-skills cannot be fetched; mend its Cargo.toml, then run `cargo xtask sync` there")
    })?;

    terminal::status("Created", format_args!("{root}, whose server is called {name}"));
    if let Source::Checkout(checkout) = &source {
        let advice = "for other machines to build it, use `--git` or `--registry`";
        terminal::status("Note", format_args!("it depends on {}; {advice}", checkout.root));
    }
    if args.owner == PLACEHOLDER_OWNER {
        terminal::status("Note", "put your team in `platform-owner` in its Cargo.toml");
    }
    terminal::status("Next", "commit it, then run `cargo xtask new DOMAIN/NAME` there");
    Ok(ExitCode::SUCCESS)
}

/// A fresh clone of an empty repository will do.
fn ensure_empty(root: &Utf8Path) -> Result<()> {
    if root.exists() {
        for entry in fs_err::read_dir(root)? {
            let name = entry?.file_name();
            ensure!(name == ".git", "{root} holds {}; name a new or empty folder", name.display());
        }
    }
    Ok(())
}

fn binary_name(given: Option<&str>, root: &Utf8Path) -> Result<String> {
    let from_folder = || root.file_name().unwrap_or_default().to_kebab_case();
    let name = given.map_or_else(from_folder, str::to_owned);
    // Other packages have these names, or Cargo keeps them for its own folders.
    let is_taken = ["build", "deps", "examples", "incremental", "xtask"].contains(&name.as_str())
        || name.starts_with("skill-")
        || name.starts_with("agent-skills-");
    ensure!(
        names::is_kebab_case(&name) && !is_taken,
        "the server binary cannot be called `{name}`; choose a kebab-case `--name`, such as team-skills"
    );
    Ok(name)
}

/// The templates with no `.in` are links to this repository's own files, so both stay alike.
fn files(name: &str, owner: &str, source: &Source) -> Vec<Generated> {
    let manifest = template!(
        "workspace/Cargo.toml.in",
        rust = env!("CARGO_PKG_RUST_VERSION"),
        owner = owner,
        dependencies = source.dependencies(),
    );
    let config = template!("workspace/config.toml.in", registry = source.cargo_config());
    let files = [
        ("Cargo.toml", manifest),
        ("README.md", template!("workspace/README.md.in", name = name)),
        ("cliff.toml", template!("workspace/cliff.toml")),
        ("release.toml", template!("workspace/release.toml")),
        ("deny.toml", template!("workspace/deny.toml") + &source.allowance()),
        ("rustfmt.toml", template!("workspace/rustfmt.toml")),
        (".cargo/config.toml", config.trim_end().to_owned() + "\n"),
        (".gitattributes", template!("workspace/gitattributes")),
        (".gitignore", "/target\n".to_owned()),
        (".github/actions/setup/action.yml", template!("workspace/setup.yml")),
        (".github/pull_request_template.md", template!("workspace/pull_request_template.md")),
        (".github/workflows/advisories.yml", template!("workspace/advisories.yml")),
        (".github/workflows/ci.yml", template!("workspace/ci.yml.in")),
        (".github/workflows/gate.yml", template!("workspace/gate.yml")),
        (".github/workflows/release.yml", template!("workspace/release.yml")),
        ("crates/cli/Cargo.toml", template!("workspace/cli.toml.in", name = name)),
        ("crates/cli/src/main.rs", template!("workspace/cli.rs.in")),
        // Cargo refuses a `members` pattern that matches nothing at all.
        ("skills/common/.gitkeep", String::new()),
        ("xtask/Cargo.toml", template!("workspace/xtask.toml.in")),
        ("xtask/src/main.rs", template!("workspace/xtask.rs.in")),
    ];
    let files = files.into_iter().map(|(path, text)| Generated::new(path, text));
    files.chain(sync::catalog::files(&[])).collect()
}

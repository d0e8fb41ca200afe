//! `cargo xtask new DOMAIN/NAME`.

use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};

use crate::names::{self, Place};
use crate::template::template;
use crate::workspace::Workspace;
use crate::{sync, terminal};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Where it goes, such as common/count-words
    #[arg(value_name = "DOMAIN/NAME")]
    place: Place,
    /// Who reviews it [default: the owner of the domain's skills, or else the platform's]
    #[arg(long, value_name = "@ORG/TEAM", value_parser = names::owner)]
    owner: Option<String>,
}

pub(crate) fn run(Args { place, owner }: Args, workspace: &Workspace) -> Result<ExitCode> {
    super::ensure_free(workspace, &place, None)?;
    let owner = owner.or_else(|| usual_owner(workspace, &place.domain));
    let owner = owner.context("name the skill's owner, with `--owner @org/team`")?;
    let owner = names::owner(&owner).map_err(|cause| anyhow!("{cause}; use `--owner`"))?;

    let Place { domain, name } = &place;
    let title = name[..1].to_uppercase() + &name[1..].replace('-', " ");
    let dir = workspace.root.join(place.dir());
    fs_err::create_dir_all(dir.join("src"))?;
    for (file, text) in [
        (
            "Cargo.toml",
            template!("skill/Cargo.toml.in", name = name, domain = domain, owner = owner),
        ),
        ("src/lib.rs", template!("skill/lib.rs.in", name = name)),
        ("SKILL.md", template!("skill/SKILL.md.in", name = name, title = title)),
        ("cases.yaml", template!("skill/cases.yaml.in", name = name)),
    ] {
        fs_err::write(dir.join(file), text)?;
    }
    terminal::status("Created", format_args!("{}, owned by {owner}", place.dir()));

    let workspace = Workspace::load(&workspace.root)?;
    sync::write_shared(&workspace)?;
    let skill = workspace.skill(name).context("add \"skills/*/*\" to `members` in Cargo.toml")?;
    sync::write_skills(&workspace, &[skill])?;
    terminal::status("Next", format_args!("edit it, then run `cargo xtask test {name}`"));
    terminal::status("", "`cargo xtask check` lists what is left to fill in");
    Ok(ExitCode::SUCCESS)
}

fn usual_owner(workspace: &Workspace, domain: &str) -> Option<String> {
    let manifests = workspace.skills.iter().flat_map(|skill| &skill.table);
    let mut owners = manifests.filter(|manifest| manifest.domain == domain).map(|m| &m.owner);
    let shared = owners.next().filter(|first| owners.all(|owner| owner == *first));
    shared.or(workspace.settings.platform_owner.as_ref()).cloned()
}

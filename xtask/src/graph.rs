//! `cargo xtask graph`: the skills, and which calls which.

use std::collections::BTreeMap;
use std::process::ExitCode;

use anyhow::Result;
use serde_json::{Value, json};

use crate::terminal;
use crate::workspace::{Skill, Workspace};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How to print it
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// A flowchart, which GitHub draws in Markdown
    #[default]
    Mermaid,
    /// For Graphviz
    Dot,
    /// `{"skills", "calls"}`
    Json,
}

pub(crate) fn run(args: &Args, workspace: &Workspace) -> Result<ExitCode> {
    terminal::print(match args.format {
        Format::Mermaid => mermaid(workspace),
        Format::Dot => dot(workspace),
        Format::Json => format!("{:#}", json(workspace)?),
    })?;
    Ok(ExitCode::SUCCESS)
}

fn domains(workspace: &Workspace) -> BTreeMap<&str, Vec<&Skill>> {
    let mut domains = BTreeMap::<_, Vec<_>>::new();
    for skill in &workspace.skills {
        domains.entry(skill.dir.iter().nth(1).unwrap_or_default()).or_default().push(skill);
    }
    domains
}

/// Each caller, callee and version requirement.
fn calls(workspace: &Workspace) -> impl Iterator<Item = (&str, &str, &str)> {
    let skills = workspace.skills.iter();
    skills.flat_map(|skill| skill.calls().map(|(to, version)| (skill.name.as_str(), to, version)))
}

fn mermaid(workspace: &Workspace) -> String {
    // The prefixes keep a name such as `end` from being read as a keyword.
    let id = |name: &str| name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    let label = |text: &str| text.replace('"', "#quot;").replace('<', "#lt;").replace('>', "#gt;");
    let mut lines = vec!["flowchart LR".to_owned()];
    for (domain, skills) in domains(workspace) {
        lines.push(format!("    subgraph domain_{} [\"{}\"]", id(domain), label(domain)));
        for Skill { name, version, .. } in skills {
            lines.push(format!("        skill_{}[\"{name} {version}\"]", id(name)));
        }
        lines.push("    end".to_owned());
    }
    for (from, to, version) in calls(workspace) {
        lines.push(format!("    skill_{} -->|\"{}\"| skill_{}", id(from), label(version), id(to)));
    }
    lines.join("\n")
}

fn dot(workspace: &Workspace) -> String {
    let mut lines = vec!["digraph skills {\n    rankdir=LR\n    node [shape=box]".to_owned()];
    for (domain, skills) in domains(workspace) {
        let cluster = format!("cluster_{domain}");
        lines.push(format!("    subgraph {cluster:?} {{\n        label={domain:?}"));
        for Skill { name, version, .. } in skills {
            lines.push(format!("        {name:?} [label=\"{name} {version}\"]"));
        }
        lines.push("    }".to_owned());
    }
    for (from, to, version) in calls(workspace) {
        lines.push(format!("    {from:?} -> {to:?} [label={version:?}]"));
    }
    lines.join("\n") + "\n}"
}

fn json(workspace: &Workspace) -> Result<Value> {
    let node = |skill: &Skill| {
        let manifest = skill.manifest()?;
        Ok(json!({
            "name": skill.name,
            "version": skill.version,
            "path": skill.dir,
            "domain": manifest.domain,
            "owner": manifest.owner,
            "tier": manifest.tier,
            "layer": manifest.layer,
            "effect": manifest.effect,
            "capabilities": manifest.capabilities,
        }))
    };
    let skills = workspace.skills.iter().map(node).collect::<Result<Vec<_>>>()?;
    let edge = |(from, to, version)| json!({"from": from, "to": to, "version": version});
    Ok(json!({"skills": skills, "calls": calls(workspace).map(edge).collect::<Vec<_>>()}))
}

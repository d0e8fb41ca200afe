//! Which members are released, which share a version, and which build on which.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use cargo_metadata::{Dependency, DependencyKind, Package};
use semver::Op;
use toml_edit::DocumentMut;

use crate::workspace::{CORE, SKILLS_DIR, Workspace};

#[derive(Debug)]
pub(crate) struct Member<'w> {
    pub(crate) package: &'w Package,
    pub(crate) name: &'w str,
    pub(crate) dir: String,
    /// Members with the same group share a version.
    pub(super) group: &'w str,
    /// The released members that it depends on.
    pub(crate) dependencies: BTreeSet<&'w str>,
    /// Everything that it links through a member that is never released, as the binary links the
    /// skills through the catalog. No registry could build such a package, so it is only tagged.
    pub(crate) bundles: Option<BTreeSet<&'w str>>,
}

/// The released members, each after those that it depends on.
pub(crate) fn released(workspace: &Workspace) -> Result<Vec<Member<'_>>> {
    let packages: BTreeMap<&str, &Package> =
        workspace.packages.iter().map(|package| (package.name.as_str(), package)).collect();
    let (mut private, mut shared) = (BTreeSet::new(), BTreeSet::new());
    for (&name, package) in &packages {
        if workspace.dir_of(package).starts_with(SKILLS_DIR) {
            continue;
        }
        let manifest: DocumentMut = workspace
            .read(&package.manifest_path)?
            .parse()
            .with_context(|| format!("cannot read {}", package.manifest_path))?;
        let key = |key: &str| manifest.get("package").and_then(|table| table.get(key));
        if name != CORE && key("publish").and_then(|publish| publish.as_bool()) == Some(false) {
            private.insert(name);
        }
        if key("version").is_some_and(|version| version.is_table_like()) {
            shared.insert(name);
        }
    }

    let mut members = Vec::new();
    for name in closure(&packages, packages.keys().copied()) {
        if private.contains(name) {
            continue;
        }
        let package = packages[name];
        let direct = || internal(&packages, package).map(|dependency| dependency.name.as_str());
        let public = |other: &&str| *other != name && !private.contains(other);
        let linked = closure(&packages, [name]);
        members.push(Member {
            package,
            name,
            dir: workspace.dir_of(package).iter().collect::<Vec<_>>().join("/"),
            group: shared.first().filter(|_| shared.contains(name)).unwrap_or(&name),
            dependencies: direct().filter(public).collect(),
            bundles: (linked.iter().any(|other| private.contains(other)))
                .then(|| linked.iter().copied().filter(public).collect()),
        });
    }
    join_exact_pins(&mut members, &packages);
    Ok(members)
}

/// A package that pins another with `=` can only be released with it.
fn join_exact_pins(members: &mut [Member<'_>], packages: &BTreeMap<&str, &Package>) {
    for at in 0..members.len() {
        let pins = internal(packages, members[at].package)
            .filter(|dependency| dependency.req.comparators.iter().any(|c| c.op == Op::Exact));
        for pin in pins {
            let ours = members[at].group;
            let theirs = members.iter().find(|member| member.name == pin.name).map(|m| m.group);
            members.iter_mut().filter(|m| Some(m.group) == theirs).for_each(|m| m.group = ours);
        }
    }
}

/// These packages and all that they depend on, dependencies first.
fn closure<'w>(
    packages: &BTreeMap<&'w str, &'w Package>,
    starts: impl IntoIterator<Item = &'w str>,
) -> Vec<&'w str> {
    let (mut order, mut seen) = (Vec::new(), BTreeSet::new());
    let mut stack: Vec<_> = starts.into_iter().map(|name| (name, false)).collect();
    stack.reverse();
    while let Some((name, expanded)) = stack.pop() {
        if expanded {
            order.push(name);
        } else if seen.insert(name) {
            stack.push((name, true));
            stack.extend(internal(packages, packages[name]).map(|d| (d.name.as_str(), false)));
        }
    }
    order
}

fn internal<'w>(
    packages: &BTreeMap<&str, &Package>,
    package: &'w Package,
) -> impl Iterator<Item = &'w Dependency> {
    shipped(package).filter(|d| d.path.is_some() && packages.contains_key(d.name.as_str()))
}

/// The dependencies that its users compile.
pub(super) fn shipped(package: &Package) -> impl Iterator<Item = &Dependency> {
    package.dependencies.iter().filter(|dependency| dependency.kind != DependencyKind::Development)
}

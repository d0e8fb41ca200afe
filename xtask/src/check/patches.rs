//! The ways Cargo can swap a crate with no change to the manifests that ask for it.

use anyhow::Result;
use toml_edit::Item;

use super::is_ours;
use crate::diagnostic::Diagnostic;
use crate::toml_file::TomlFile;
use crate::workspace::Workspace;

pub(super) fn check(workspace: &Workspace, root: &TomlFile) -> Result<Vec<Diagnostic>> {
    let mut found = swaps(workspace, root);
    for path in [".cargo/config.toml", ".cargo/config"] {
        if workspace.root.join(path).is_file() {
            let config = TomlFile::read(&workspace.root, path)?;
            found.extend(swaps(workspace, &config));
            if config.get(&["paths"]).is_some() {
                found.push(config.place(&["paths"], refusal("`paths` can swap any crate".into())));
            }
        }
    }
    Ok(found)
}

fn swaps(workspace: &Workspace, file: &TomlFile) -> Vec<Diagnostic> {
    let mut swaps = Vec::new();
    for (source, patches) in entries(file.get(&["patch"])) {
        for (key, patch) in entries(Some(patches)) {
            let package = patch.get("package").and_then(Item::as_str).unwrap_or(key);
            swaps.push((vec!["patch", source, key], package));
        }
    }
    for (spec, _) in entries(file.get(&["replace"])) {
        let package = spec.rsplit('#').next().and_then(|rest| rest.split([':', '@']).next());
        swaps.push((vec!["replace", spec], package.unwrap_or(spec)));
    }
    swaps.retain(|(_, package)| is_ours(workspace, package));
    let refuse = |(keys, package): (Vec<_>, _)| {
        file.place(&keys, refusal(format!("[{}] swaps `{package}`", keys[0])))
    };
    swaps.into_iter().map(refuse).collect()
}

fn entries(table: Option<&Item>) -> impl Iterator<Item = (&str, &Item)> {
    table.and_then(Item::as_table_like).into_iter().flat_map(|table| table.iter())
}

fn refusal(message: String) -> Diagnostic {
    Diagnostic::error("false-core", message)
        .note("skills would be tested against other code than their users get")
        .help("remove it")
}

//! A three-way merge of `Cargo.lock` by package, which keeps the versions that each side pinned.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table};

/// Packages by name, version and source.
type Packages = BTreeMap<[String; 3], Table>;

/// The packages that both sides kept, and those that either added. Edges between them may dangle;
/// Cargo takes them as hints, and its next run puts them right.
pub(super) fn merge(base: &str, ours: &str, theirs: &str) -> Result<String> {
    let parse =
        |text: &str| text.parse::<DocumentMut>().context("a side of Cargo.lock is not TOML");
    let mut document = parse(ours)?;
    let (base, theirs) = (packages(&parse(base)?), packages(&parse(theirs)?));
    let mut merged = packages(&document);
    merged.retain(|id, _| theirs.contains_key(id) || !base.contains_key(id));
    for (id, package) in theirs {
        let text = |side: &Packages| side.get(&id).map(Table::to_string);
        if text(&merged) == text(&base) {
            merged.insert(id, package);
        }
    }
    document["package"] = Item::ArrayOfTables(merged.into_values().collect::<ArrayOfTables>());
    Ok(document.to_string())
}

fn packages(lockfile: &DocumentMut) -> Packages {
    let tables = lockfile.get("package").and_then(Item::as_array_of_tables).into_iter().flatten();
    let id = |table: &Table| {
        ["name", "version", "source"]
            .map(|key| table.get(key).and_then(Item::as_str).unwrap_or_default().to_owned())
    };
    tables.map(|table| (id(table), table.clone())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lockfile(packages: &[(&str, u8)]) -> String {
        let entry =
            |(name, n): &(_, _)| format!("[[package]]\nname = '{name}'\nversion = '{n}.0.0'\n");
        packages.iter().map(entry).collect()
    }

    #[test]
    fn each_side_keeps_its_additions_updates_and_removals() {
        let base = lockfile(&[("a", 1), ("b", 1), ("c", 1), ("d", 1)]);
        let ours = lockfile(&[("a", 2), ("b", 1), ("d", 1), ("x", 1)]);
        let theirs = lockfile(&[("a", 1), ("b", 2), ("c", 1), ("y", 1)]);
        let merged = packages(&merge(&base, &ours, &theirs).unwrap().parse().unwrap());
        let ids: Vec<_> = merged.keys().map(|id| id[..2].join(" ")).collect();
        assert_eq!(ids, ["a 2.0.0", "b 2.0.0", "x 1.0.0", "y 1.0.0"]);
    }
}

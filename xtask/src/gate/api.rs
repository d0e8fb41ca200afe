//! The Rust API, compared by cargo-semver-checks.

use agent_skills_compat::Bump;
use anyhow::{Context, Result, bail, ensure};
use camino::Utf8PathBuf;
use cargo_metadata::Package;

use super::stage::Stage;
use crate::plan::Baseline;
use crate::process::Run;
use crate::terminal;
use crate::tools::CARGO_SEMVER_CHECKS;
use crate::workspace::Workspace;

const RUSTDOC_FLAGS: &str = "-Zunstable-options --output-format=json --document-private-items \
                             --document-hidden-items --cap-lints=allow";

/// A skill's enums are known by their variants' names, so a new one may stand anywhere in the list.
const DISCRIMINANTS: &str = "enum_no_repr_variant_discriminant_changed";

#[derive(Debug)]
pub(super) enum Api {
    /// What the changes need together, and each in one line. There may be none.
    Compared(Bump, Vec<String>),
    /// The old version no longer builds, for this cause.
    Undecided(String),
}

pub(super) fn compare(ws: &Workspace, package: &Package, baseline: &Baseline) -> Result<Api> {
    let unchanged = Api::Compared(Bump::None, Vec::new());
    let Some(library) = package.targets.iter().find(|target| target.is_lib()) else {
        return Ok(unchanged);
    };
    let stage = Stage::open(ws)?;
    let snapshot = stage.snapshot()?;
    let [old, new] =
        [(&*baseline.commit, &*baseline.dir), (&snapshot, ws.dir_of(package).as_str())]
            .map(|(revision, dir)| format!("{revision}:./{dir}"));
    let changed = ws.git().read(["diff-tree", "-r", "--name-only", &old, &new])?;
    if !changed.lines().any(|file| file.ends_with(".rs") || file == "Cargo.toml") {
        return Ok(unchanged);
    }

    terminal::status("Comparing", format_args!("the Rust API of {}", package.name));
    let describe = |revision: &str, name: &str| -> Result<Utf8PathBuf> {
        let written = stage.dir.join(format!("target/doc/{}.json", library.name));
        (stage.cargo_at(revision)?)
            .args(["doc", "--quiet", "--no-deps", "--lib", "--all-features"])
            .args(["--package", &package.name])
            // This is how cargo-semver-checks itself gets JSON from a stable rustdoc.
            .envs([("RUSTC_BOOTSTRAP", "1"), ("RUSTDOCFLAGS", RUSTDOC_FLAGS)])
            .read()?;
        // Moved, so that Cargo can never take one version's file for another's.
        fs_err::rename(written, stage.dir.join(name))?;
        Ok(stage.dir.join(name))
    };
    let old = describe(&baseline.commit, "old.json");
    let new = describe(&snapshot, "new.json")
        .with_context(|| format!("cannot describe the Rust API of {}", package.name))?;
    let old = match old {
        Ok(old) => old,
        Err(cause) => return Ok(Api::Undecided(format!("{cause:#}"))),
    };

    let output = (CARGO_SEMVER_CHECKS.command(&ws.root)?)
        .args(["--baseline-rustdoc", old.as_str(), "--current-rustdoc", new.as_str()])
        .args(["--release-type=patch", "--color=never"])
        .capture()?;
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    if output.status.success() {
        return Ok(unchanged);
    }
    let Some(majors) = majors(&stderr) else {
        bail!("cargo-semver-checks failed on {}\n{}", package.name, stderr.trim_end())
    };
    let is_skill = package.name.starts_with("skill-");
    let (excused, counted): (Vec<_>, Vec<_>) =
        failures(&stdout).partition(|failure| is_skill && failure.lint == DISCRIMINANTS);
    ensure!(
        counted.len() + excused.len() >= majors,
        "cannot read what cargo-semver-checks found in {}\n{stdout}",
        package.name
    );
    let mut changes: Vec<_> = counted.into_iter().flat_map(|failure| failure.changes).collect();
    changes.sort();
    changes.dedup();
    Ok(Api::Compared(if majors > excused.len() { Bump::Major } else { Bump::Minor }, changes))
}

/// The count in `semver requires new major version: 2 major and 1 minor checks failed`.
fn majors(log: &str) -> Option<usize> {
    let (_, counts) = log.split_once("semver requires new ")?.1.split_once(": ")?;
    counts.split_once(" major")?.0.parse().ok()
}

/// One `--- failure LINT: TITLE ---` section.
struct Failure<'a> {
    lint: &'a str,
    /// `TITLE: ITEM` for each of its items.
    changes: Vec<String>,
}

fn failures(report: &str) -> impl Iterator<Item = Failure<'_>> {
    report.split("--- failure ").skip(1).filter_map(|section| {
        let (heading, rest) = section.split_once(" ---")?;
        let (lint, title) = heading.split_once(": ")?;
        let items = rest.split_once("Failed in:")?.1.lines().map(str::trim);
        let items = items.take_while(|item| !item.starts_with("--- ")).filter(|it| !it.is_empty());
        let changes = items.map(|item| format!("{title}: {}", without_place(item))).collect();
        Some(Failure { lint, changes })
    })
}

/// An item without its file and line, which mean nothing in a changelog.
fn without_place(item: &str) -> &str {
    let Some((text, place)) = item.rsplit_once(' ').filter(|(_, last)| last.contains(".rs:"))
    else {
        return item;
    };
    let text = [" file", " in", " at", " previously", ","]
        .into_iter()
        .fold(text, |text, word| text.strip_suffix(word).unwrap_or(text));
    if text.is_empty() { place } else { text }
}

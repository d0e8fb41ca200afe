//! Every test that this machine can run.
//!
//! A test that needs more than Rust is `#[ignore]`d and lies in a module called `needs_WHAT`.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::process::Stdio;

use anyhow::{Result, ensure};
use camino::Utf8Path;

use super::EVERYTHING;
use super::needs::{self, NotRun};
use crate::process::Run;
use crate::tools::{CARGO_RELEASE, CARGO_SEMVER_CHECKS, GIT_CLIFF};
use crate::workspace::Workspace;

pub(super) fn run(
    workspace: &Workspace,
    data: Option<&Utf8Path>,
    not_run: &mut Vec<NotRun>,
) -> Result<()> {
    let test = |targets: &str| {
        let mut cargo = workspace.cargo();
        cargo.arg("test").args(EVERYTHING).args(["--no-fail-fast", targets, "--"]);
        cargo.envs(data.map(|dir| (needs::DATA, dir)));
        cargo
    };
    let listed = test("--tests").args(["--list", "--ignored"]).stderr(Stdio::inherit()).read()?;

    let mut tests = test("--tests");
    tests.arg("--include-ignored");
    for (need, subjects) in by_need(&listed) {
        if need == "cargo_tools" {
            tests.env("PATH", path_with_cargo_tools()?);
        } else if let Some(missing) = needs::missing(need, data)? {
            tests.args(["--skip", &format!("needs_{need}::")]);
            not_run.push(NotRun { missing, subjects });
        }
    }
    // Doctests run apart, because `--include-ignored` would compile the examples marked `ignore`.
    ensure!(tests.passes()? & test("--doc").passes()?, "tests failed");
    Ok(())
}

/// The tests in libtest's list, under each of their needs.
fn by_need(listed: &str) -> BTreeMap<&str, Vec<String>> {
    let mut tests = BTreeMap::<_, Vec<_>>::new();
    for test in listed.lines().filter_map(|line| line.strip_suffix(": test")) {
        for need in test.rsplit("::").skip(1).filter_map(|module| module.strip_prefix("needs_")) {
            tests.entry(need).or_default().push(test.to_owned());
        }
    }
    tests
}

/// Installs them before the tests start, so that no two tests race to.
fn path_with_cargo_tools() -> Result<OsString> {
    let mut dirs = Vec::new();
    for tool in [CARGO_RELEASE, CARGO_SEMVER_CHECKS, GIT_CLIFF] {
        dirs.push(tool.ensure()?.with_file_name(""));
    }
    let path = env::var_os("PATH").unwrap_or_default();
    Ok(env::join_paths(dirs.into_iter().chain(env::split_paths(&path)))?)
}

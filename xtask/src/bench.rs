//! `cargo xtask bench`: runs each `bench/NAME.py`, in a Python that has the pinned peers.

use std::env;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use camino::Utf8PathBuf;

use crate::process::{self, Run};
use crate::workspace::Workspace;
use crate::{ci, terminal};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The benchmarks to run [default: all]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// The folder of public data sets that some of them read [default: $AGENT_SKILLS_DATA]
    #[arg(long, value_name = "DIR")]
    data: Option<Utf8PathBuf>,
}

pub(crate) fn run(args: &Args, workspace: &Workspace) -> Result<ExitCode> {
    let known = benchmarks(workspace)?;
    for name in &args.names {
        ensure!(known.contains(name), "there is no benchmark `{name}`; try {}", known.join(", "));
    }
    let data = ci::data_dir(args.data.as_deref())?;
    let python = python(workspace)?;
    let mut failed = Vec::new();
    for name in if args.names.is_empty() { &known } else { &args.names } {
        terminal::status("Measuring", name);
        let mut script = process::command(&python, &workspace.root);
        script.arg(format!("bench/{name}.py")).env("XTASK", env::current_exe()?);
        script.env("CARGO_TARGET_DIR", &workspace.target_dir);
        if !script.envs(data.as_ref().map(|dir| (ci::DATA, dir))).status()?.success() {
            failed.push(name.as_str());
        }
    }
    ensure!(failed.is_empty(), "{} failed; see above", failed.join(" and "));
    Ok(ExitCode::SUCCESS)
}

fn benchmarks(workspace: &Workspace) -> Result<Vec<String>> {
    let files = workspace.root.join("bench").read_dir_utf8().into_iter().flatten().flatten();
    let mut names: Vec<_> =
        files.filter_map(|file| Some(file.file_name().strip_suffix(".py")?.to_owned())).collect();
    ensure!(!names.is_empty(), "this workspace has no benchmark; write one as bench/NAME.py");
    names.sort();
    Ok(names)
}

/// The interpreter of a virtual environment that holds what `bench/requirements.txt` lists.
fn python(workspace: &Workspace) -> Result<Utf8PathBuf> {
    let (root, home) = (&workspace.root, workspace.target_dir.join("bench/python"));
    let python = home.join("bin/python");
    if !python.exists() {
        process::command("python3", root).args(["-m", "venv", home.as_str()]).run()?;
    }
    let requirements = root.join("bench/requirements.txt");
    if requirements.exists() {
        let install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r"];
        process::command(&python, root).args(install).arg(requirements).run()?;
    }
    Ok(python)
}

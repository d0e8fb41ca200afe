//! The verdict in each format.

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use camino::Utf8Path;
use semver::Version;
use serde_json::json;

use super::{Args, Verdict};
use crate::diagnostic::Format;
use crate::diagnostic::markdown::escape;
use crate::terminal;

pub(super) fn publish(verdict: &Verdict, args: &Args, root: &Utf8Path) -> Result<ExitCode> {
    let Verdict { report, packages, tested } = verdict;
    let printed = match args.format {
        Format::Markdown => markdown(verdict, root),
        Format::Json => {
            let (passed, diagnostics) = (report.passed(), &report.diagnostics);
            let all = json!({"passed": passed, "diagnostics": diagnostics, "packages": packages, "tested": tested});
            format!("{all:#}")
        }
        format => report.render(format, root),
    };
    if !printed.is_empty() {
        terminal::print(printed)?;
    }
    if let Some(file) = &args.summary {
        let mut file = fs_err::OpenOptions::new().create(true).append(true).open(file)?;
        writeln!(file, "{}", markdown(verdict, root))?;
    }
    if report.passed() {
        for (package, next) in packages.iter().filter_map(|it| Some((it, it.next.as_ref()?))) {
            terminal::status("Planned", format_args!("{} {next}", package.package));
        }
    }
    report.conclude("gate")
}

fn markdown(Verdict { report, packages, tested }: &Verdict, root: &Utf8Path) -> String {
    let mut lines = vec![match report.errors() {
        0 => "## The gate passed\n".to_owned(),
        errors => format!("## The gate found {}\n", terminal::count(errors, "error")),
    }];
    if !packages.is_empty() {
        lines
            .push("| package | released | claimed | needed | next |\n|---|---|---|---|---|".into());
        let version = |it: &Option<Version>| it.as_ref().map_or("none".into(), Version::to_string);
        lines.extend(packages.iter().map(|it| {
            let (name, old, next) = (escape(&it.package), version(&it.released), version(&it.next));
            let needed =
                if it.is_honest() { it.needed.to_string() } else { format!("**{}**", it.needed) };
            format!("| {name} | {old} | {} | {needed} | {next} |", it.claimed)
        }));
        lines.push(String::new());
    }
    lines.push(format!("Contract tests ran for {}.\n", terminal::count(tested.len(), "skill")));
    lines.push(report.render(Format::Markdown, root));
    lines.join("\n").trim_end().to_owned()
}

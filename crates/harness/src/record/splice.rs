//! Writing a case's `effects` into the text of `cases.yaml`, whose comments and layout must stay.

use std::ops::Range;

use anyhow::{Context, ensure};

use crate::cases::{self, Case};

/// The text with the effects of these cases, which stand in the order of the file.
pub(super) fn effects(text: &str, changed: &[Case]) -> anyhow::Result<String> {
    let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    for case in changed.iter().rev() {
        let (indent, place) = place(&lines, case.line - 1).with_context(|| {
            format!(
                "cannot record into `{}`: write the case with one key on each line, `name` first",
                case.name
            )
        })?;
        let yaml = serde_saphyr::to_string(&case.effects)?;
        let items = yaml
            .lines()
            .map(|line| if line.is_empty() { String::new() } else { format!("{indent}  {line}") });
        let block = [format!("{indent}effects:")]
            .into_iter()
            .chain(items)
            .filter(|_| !case.effects.is_empty());
        lines.splice(place, block);
    }
    let spliced = lines.join(ending) + ending;

    // The edit is by lines, so let the parser prove that it changed those effects and nothing else.
    let unplaced = |cases: Vec<Case>| cases.into_iter().map(Case::unplaced).collect::<Vec<_>>();
    let wanted = cases::parse(text)?
        .into_iter()
        .map(|old| changed.iter().find(|new| new.name == old.name).cloned().unwrap_or(old));
    ensure!(
        cases::parse(&spliced).is_ok_and(|found| unplaced(found) == unplaced(wanted.collect())),
        "cannot record without changing another case: these effects share a YAML anchor with it; write them out in both"
    );
    Ok(spliced)
}

/// The indentation of the case that starts on this line, and the lines that its effects take or
/// should take.
fn place(lines: &[String], start: usize) -> Option<(String, Range<usize>)> {
    let first = lines.get(start)?;
    let column = first.len() - first.trim_start_matches([' ', '-']).len();
    if first[column..].starts_with(['{', '&', '*']) || first[column..].starts_with("effects:") {
        return None;
    }
    let depth = |line: &str| line.len() - line.trim_start().len();
    let is_content = |line: &str| {
        !line.trim().is_empty() && (depth(line) > column || !line.trim_start().starts_with('#'))
    };
    let content: Vec<usize> = (start + 1..lines.len())
        .filter(|&index| is_content(&lines[index]))
        .take_while(|&index| depth(&lines[index]) >= column)
        .collect();
    let key =
        |index: usize| Some(&lines[index][column..]).filter(|rest| !rest.starts_with([' ', '-']));
    let find = |name: &str| {
        content.iter().position(|&index| key(index).is_some_and(|rest| rest.starts_with(name)))
    };

    let place = match find("effects:") {
        Some(at) => {
            let last = content[at + 1..].iter().take_while(|&&index| key(index).is_none()).last();
            content[at]..last.unwrap_or(&content[at]) + 1
        }
        None => {
            let before = content[find("output:").or_else(|| find("error:"))?];
            before..before
        }
    };
    Some((" ".repeat(column), place))
}

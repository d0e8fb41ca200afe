//! Paths into `std`. Clippy can refuse only the items that it is told of; this refuses whole modules.

use proc_macro2::{Ident, TokenTree};

use super::tokens::is_comma;

const IO_MODULES: [&str; 6] = ["env", "fs", "net", "os", "process", "thread"];
const PURE_PREFIXES: [&str; 3] = ["Ip", "SocketAddr", "AddrParseError"];

/// The paths that start at `root` and go on in `rest`, with `{…}` expanded, each with its line. One
/// that is renamed ends in ` as`, and a macro in `!`.
pub(super) fn following(root: &Ident, rest: &[TokenTree]) -> Vec<(usize, String)> {
    let mut paths = Vec::new();
    extend(root.to_string(), root.span().start().line, rest, &mut paths);
    paths
}

fn extend(path: String, line: usize, rest: &[TokenTree], paths: &mut Vec<(usize, String)>) {
    use TokenTree::{Ident, Punct};

    match rest {
        [Punct(a), Punct(b), next @ ..] if [a.as_char(), b.as_char()] == [':', ':'] => {
            segment(&path, next, paths);
        }
        [Punct(bang), ..] if bang.as_char() == '!' => paths.push((line, path + "!")),
        // In a cast, `as` has a type after it; a variable may be called `std`.
        [Ident(word), Ident(alias), ..] if word == "as" && !is_number_type(alias) => {
            paths.push((line, path + " as"));
        }
        _ => paths.push((line, path)),
    }
}

fn segment(path: &str, tokens: &[TokenTree], paths: &mut Vec<(usize, String)>) {
    let [first, rest @ ..] = tokens else { return };
    let line = first.span().start().line;
    match first {
        TokenTree::Ident(name) if name == "self" => extend(path.to_owned(), line, rest, paths),
        TokenTree::Group(group) => {
            for item in group.stream().into_iter().collect::<Vec<_>>().split(is_comma) {
                segment(path, item, paths);
            }
        }
        name => extend(format!("{path}::{name}"), line, rest, paths),
    }
}

fn is_number_type(name: &Ident) -> bool {
    let name = name.to_string();
    name.strip_prefix(['f', 'i', 'u'])
        .is_some_and(|rest| rest == "size" || rest.parse::<u8>().is_ok())
}

pub(super) fn does_io(path: &str) -> bool {
    match path.trim_end_matches(" as").split("::").collect::<Vec<_>>()[..] {
        ["std"] => path.ends_with(" as"),
        ["std", "*"] | ["std", "io", "stdin" | "stdout" | "stderr"] => true,
        ["std", "net", item, ..] => !PURE_PREFIXES.iter().any(|pure| item.starts_with(pure)),
        ["std", module, ..] => IO_MODULES.contains(&module),
        _ => false,
    }
}

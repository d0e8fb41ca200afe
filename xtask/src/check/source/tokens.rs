//! Finds, in tokens, the places where source reaches outside itself.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

use super::std_paths;

#[derive(Debug, PartialEq)]
pub(super) enum Reach {
    /// `#[path]` or an `include` macro, with a path from the source file's folder.
    File { named: String, is_code: bool },
    /// The same, with a path that only the compiler could work out.
    UnknownFile,
    /// A part of `std` that does I/O.
    Std(String),
    /// `#[skill(manifest = …)]`.
    InlineManifest,
}

const INCLUDES: [&str; 3] = ["include", "include_bytes", "include_str"];

pub(super) fn lex(text: &str) -> Option<TokenStream> {
    text.parse().ok()
}

/// Each reach, with its line.
pub(super) fn reaches(tokens: TokenStream) -> Vec<(usize, Reach)> {
    let mut found = Vec::new();
    scan(tokens, &mut found);
    found
}

fn scan(tokens: TokenStream, found: &mut Vec<(usize, Reach)>) {
    use TokenTree::{Group, Ident, Punct};

    let tokens: Vec<_> = tokens.into_iter().collect();
    for (index, token) in tokens.iter().enumerate() {
        let line = token.span().start().line;
        match &tokens[index..] {
            [Ident(name), Punct(bang), Group(arguments), ..]
                if bang.as_char() == '!' && INCLUDES.iter().any(|include| name == include) =>
            {
                let arguments: Vec<_> = arguments.stream().into_iter().collect();
                found.push((line, file(&arguments, name == "include")));
            }
            [Ident(std), rest @ ..] if std == "std" || std == "core" => {
                for (line, path) in std_paths::following(std, rest) {
                    if INCLUDES.iter().any(|include| path.ends_with(&format!("::{include} as"))) {
                        found.push((line, Reach::UnknownFile));
                    } else if std_paths::does_io(&path) {
                        found.push((line, Reach::Std(path)));
                    }
                }
            }
            [Punct(hash), Group(group), ..] | [Punct(hash), Punct(_), Group(group), ..]
                if hash.as_char() == '#' && group.delimiter() == Delimiter::Bracket =>
            {
                attributes(group, found);
            }
            [Group(group), ..] => scan(group.stream(), found),
            _ => {}
        }
    }
}

/// Reads the inside of `#[…]` or of `cfg_attr(…)`.
fn attributes(group: &Group, found: &mut Vec<(usize, Reach)>) {
    use TokenTree::{Group, Ident, Punct};

    let tokens: Vec<_> = group.stream().into_iter().collect();
    for attribute in tokens.split(is_comma) {
        match attribute {
            [Ident(name), Punct(_), value @ ..] if name == "path" => {
                let reach = match file(value, true) {
                    // On an inline module it names a folder, from which the paths within go on.
                    Reach::File { named, .. }
                        if named.contains("..") && !named.ends_with(".rs") =>
                    {
                        Reach::UnknownFile
                    }
                    reach => reach,
                };
                found.push((name.span().start().line, reach));
            }
            [Ident(name), Group(inner)] if name == "cfg_attr" => attributes(inner, found),
            [.., Ident(name), Group(options)] if name == "skill" => {
                let mut options = options.stream().into_iter();
                if options.any(|option| matches!(option, Ident(key) if key == "manifest")) {
                    found.push((name.span().start().line, Reach::InlineManifest));
                }
            }
            _ => {}
        }
    }
}

fn file(arguments: &[TokenTree], is_code: bool) -> Reach {
    if let Some([TokenTree::Literal(literal)]) = arguments.split(is_comma).next()
        && let syn::Lit::Str(named) = syn::Lit::new(literal.clone())
    {
        return Reach::File { named: named.value(), is_code };
    }
    Reach::UnknownFile
}

pub(super) fn is_comma(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == ',')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(source: &str) -> Vec<Reach> {
        reaches(lex(source).unwrap()).into_iter().map(|(_, reach)| reach).collect()
    }

    #[test]
    fn every_spelling_of_a_file_is_found() {
        for source in [
            r#"#[path = "../a.rs"] mod a;"#,
            r#"mod a { #![path = "../a.rs"] }"#,
            r##"#[cfg_attr(unix, allow(x), cfg_attr(all(), path = r#"../a.rs"#))] mod a;"##,
            r#"macro_rules! m { () => { std::include! { "\x2e./a.rs", } } }"#,
            "\u{feff}include!(\"../a.rs\");\r\n",
        ] {
            let file = Reach::File { named: "../a.rs".into(), is_code: true };
            assert_eq!(found(source), [file], "{source}");
        }
        for source in [
            r#"include!(concat!("..", "/a.rs"));"#,
            "macro_rules! m { ($p:literal) => { #[path = $p] mod a; } }",
            "use std::{include as paste};",
            r#"#[path = ".."] mod a { mod b; }"#,
        ] {
            assert_eq!(found(source), [Reach::UnknownFile], "{source}");
        }
    }

    #[test]
    fn every_spelling_of_std_io_is_found() {
        for (source, path) in [
            ("::std::fs::read(p)", "std::fs::read"),
            ("use std::{fmt, io::{Write, stdout}};", "std::io::stdout"),
            ("use std::net::{IpAddr, TcpStream as T};", "std::net::TcpStream as"),
            ("use std::os::unix::net::UnixStream;", "std::os::unix::net::UnixStream"),
            ("use std::*;", "std::*"),
            ("extern crate std as s;", "std as"),
            ("use std::{self as s};", "std as"),
        ] {
            assert_eq!(found(source), [Reach::Std(path.into())], "{source}");
        }
    }

    #[test]
    fn honest_code_is_left_alone() {
        let source = r#"
            // include!("../a.rs"); std::fs::read
            /// std::env::var
            use std::{collections::*, io::Cursor, net::Ipv4Addr, path::Path};
            #[serde(rename = "path")]
            fn f(path: &str, include: bool, std: f64) -> bool {
                let path = "std::fs";
                std::env!("CARGO_PKG_NAME");
                include != (std as f32 > 1.0)
            }"#;
        assert_eq!(found(source), []);
    }
}

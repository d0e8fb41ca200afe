//! A TOML file that knows where its keys stand, and can be edited without losing its comments.

use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};
use toml_edit::{Document, DocumentMut, Item};

use crate::diagnostic::Diagnostic;

pub(crate) struct TomlFile {
    path: Utf8PathBuf,
    document: Document<String>,
}

impl TomlFile {
    pub(crate) fn read(root: &Utf8Path, path: impl Into<Utf8PathBuf>) -> Result<Self> {
        let path = path.into();
        let text = fs_err::read_to_string(root.join(&path))?;
        let document = Document::parse(text).with_context(|| format!("cannot read {path}"))?;
        Ok(Self { path, document })
    }

    pub(crate) fn get(&self, keys: &[&str]) -> Option<&Item> {
        keys.iter().try_fold(self.document.as_item(), |item, key| item.get(key))
    }

    /// Whether this key says `workspace = true`.
    pub(crate) fn inherits(&self, keys: &[&str]) -> bool {
        self.get(keys).and_then(|item| item.get("workspace")?.as_bool()) == Some(true)
    }

    /// Points a diagnostic at this key, or at the nearest table above it that exists.
    pub(crate) fn place(&self, keys: &[&str], diagnostic: Diagnostic) -> Diagnostic {
        let mut item = self.document.as_item();
        let mut start = None;
        for key in keys {
            let Some((key, value)) = item.as_table_like().and_then(|t| t.get_key_value(key)) else {
                break;
            };
            (item, start) = (value, key.span().map(|span| span.start).or(start));
        }
        let line = start.map(|start| self.document.raw()[..start].matches('\n').count() + 1);
        diagnostic.file(&self.path).line(line)
    }

    /// Rewrites the file, if `change` changes it.
    pub(crate) fn edit(self, root: &Utf8Path, change: impl FnOnce(&mut DocumentMut)) -> Result<()> {
        let crlf = self.document.raw().contains("\r\n");
        let mut document = self.document.into_mut();
        let before = document.to_string();
        change(&mut document);
        let after = document.to_string();
        if after != before {
            let after = after.replace("\r\n", "\n");
            let text = if crlf { after.replace('\n', "\r\n") } else { after };
            fs_err::write(root.join(self.path), text)?;
        }
        Ok(())
    }
}

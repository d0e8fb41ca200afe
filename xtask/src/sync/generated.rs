//! A file that `sync` writes and `check` compares.

use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};

use crate::diagnostic::Diagnostic;
use crate::terminal;

pub(crate) struct Generated {
    pub(crate) path: Utf8PathBuf,
    pub(crate) text: String,
}

impl Generated {
    pub(crate) fn new(path: impl Into<Utf8PathBuf>, text: impl Into<String>) -> Self {
        Self { path: path.into(), text: text.into() }
    }

    /// Writes the file unless it is fresh, which spares a rebuild.
    pub(crate) fn write(&self, root: &Utf8Path) -> Result<()> {
        if self.staleness(root).is_some() {
            self.save(root)?;
            terminal::status("Wrote", &self.path);
        }
        Ok(())
    }

    /// Writes the file, and the folders above it.
    pub(crate) fn save(&self, root: &Utf8Path) -> Result<()> {
        let path = root.join(&self.path);
        fs_err::create_dir_all(path.parent().unwrap_or(root))?;
        Ok(fs_err::write(path, &self.text)?)
    }

    /// How the file on disk differs, if by more than line endings and a byte order mark.
    pub(crate) fn staleness(&self, root: &Utf8Path) -> Option<Diagnostic> {
        let stale = |what: &str| {
            Diagnostic::error("stale-file", format!("{} {what}", self.path))
                .file(&self.path)
                .help("run `cargo xtask sync`, and commit what it writes")
        };
        let Ok(found) = fs_err::read_to_string(root.join(&self.path)) else {
            return Some(stale("is missing"));
        };
        let [found, wanted] = [&found, &self.text]
            .map(|text| text.trim_start_matches('\u{feff}').lines().collect::<Vec<_>>());
        let index = (0..found.len().max(wanted.len())).find(|&i| found.get(i) != wanted.get(i))?;
        let note = match wanted.get(index) {
            Some(line) => format!("line {} should be `{}`", index + 1, line.trim()),
            None => format!("it should end before line {}", index + 1),
        };
        Some(stale("is out of date").line((index + 1).min(found.len().max(1))).note(note))
    }
}

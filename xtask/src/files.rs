//! Listing a folder.

use std::fs::FileType;

use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use walkdir::{DirEntry, WalkDir};

pub(crate) struct Entry {
    /// From the workspace's root.
    pub(crate) path: Utf8PathBuf,
    pub(crate) kind: FileType,
}

/// Everything under `dir`, in order. Symbolic links are listed and not followed.
pub(crate) fn under(root: &Utf8Path, dir: &Utf8Path) -> Result<Vec<Entry>> {
    list(root, dir, |_| true)
}

/// Everything under the root, apart from the folders that git, Cargo, pip and npm fill.
pub(crate) fn sources(root: &Utf8Path) -> Result<Vec<Entry>> {
    list(root, "".into(), |found| {
        let is_marked = |mark: &&str| found.path().join(mark).exists();
        ![".git", "node_modules", "target"].iter().any(|name| found.file_name() == *name)
            && !["CACHEDIR.TAG", "pyvenv.cfg"].iter().any(is_marked)
    })
}

fn list(root: &Utf8Path, dir: &Utf8Path, keep: fn(&DirEntry) -> bool) -> Result<Vec<Entry>> {
    let walk = WalkDir::new(root.join(dir)).min_depth(1).sort_by_file_name();
    let entry = |found: walkdir::Result<DirEntry>| {
        let found = found?;
        let path = Utf8PathBuf::try_from(found.path().strip_prefix(root)?.to_owned())?;
        Ok(Entry { path, kind: found.file_type() })
    };
    walk.into_iter().filter_entry(keep).map(entry).collect()
}

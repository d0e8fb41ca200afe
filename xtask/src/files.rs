//! Listing a folder.

use std::fs::FileType;

use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};

pub(crate) struct Entry {
    /// From the workspace's root.
    pub(crate) path: Utf8PathBuf,
    pub(crate) kind: FileType,
}

/// Everything under `dir`, in order. Symbolic links are listed and not followed.
pub(crate) fn under(root: &Utf8Path, dir: &Utf8Path) -> Result<Vec<Entry>> {
    let walk = walkdir::WalkDir::new(root.join(dir)).min_depth(1).sort_by_file_name();
    let entry = |found: walkdir::Result<walkdir::DirEntry>| {
        let found = found?;
        let path = Utf8PathBuf::try_from(found.path().strip_prefix(root)?.to_owned())?;
        Ok(Entry { path, kind: found.file_type() })
    };
    walk.into_iter().map(entry).collect()
}

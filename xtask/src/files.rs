//! Finds and reads files, and writes them without ever destroying one of the user's.

use anyhow::{ensure, Context, Result};
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// How near its start a file must show its signature.
const HEAD: u64 = 256;

/// Fails if `path` exists.
pub fn create(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        fs::create_dir_all(folder_of(path))?;
        File::create_new(path)?.write_all(bytes)
    };
    write().with_context(|| format!("cannot create {}", path.display()))
}

/// Writes `path` whole or not at all. A file already there must be empty, or be an earlier output
/// that bears `signature`.
pub fn replace_own(path: &Path, bytes: &[u8], signature: &str) -> Result<()> {
    let write = || {
        if path.exists() {
            ensure!(path.is_file(), "it is not a regular file");
            let mut head = Vec::new();
            File::open(path)?.take(HEAD).read_to_end(&mut head)?;
            let is_ours = head.is_empty() || String::from_utf8_lossy(&head).contains(signature);
            ensure!(
                is_ours,
                "it exists and this command did not write it; move it or choose another place"
            );
        }
        fs::create_dir_all(folder_of(path))?;
        let mut draft =
            tempfile::Builder::new().make_in(folder_of(path), |draft| File::create_new(draft))?;
        draft.write_all(bytes)?;
        draft.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// The files below `folder` that end in one of `extensions`, in order. A missing folder has none.
pub fn below(folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    // The `._NAME.in` files that macOS leaves in archives are no cases.
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(is_shown).take_while(|_| folder.exists()) {
        let path = entry?.into_path();
        if path.is_file()
            && extensions.iter().any(|wanted| path.extension().is_some_and(|it| it == *wanted))
        {
            paths.push(path);
        }
    }
    Ok(paths)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

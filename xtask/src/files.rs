//! Finds and reads files, and writes them without ever destroying one of the user's.

use anyhow::{bail, ensure, Context, Result};
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Component, Path, PathBuf};
use walkdir::WalkDir;

/// Says from a file's first [`HEAD`] bytes whether the command wrote it. It must demand an exact
/// mark in an exact place, since a user's notes may well mention the command.
pub type IsOwn = fn(&[u8]) -> bool;

const HEAD: u64 = 1024;
/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Fails if `path` exists.
pub fn create(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        fs::create_dir_all(folder_of(path))?;
        File::create_new(path)?.write_all(bytes)
    };
    write().with_context(|| format!("cannot create {}", path.display()))
}

/// Writes `path` whole or not at all, if [`check_own`] allows it. A link is written through.
pub fn replace_own(path: &Path, bytes: &[u8], is_own: IsOwn) -> Result<()> {
    check_own(path, is_own)?;
    let write = || -> Result<()> {
        let place = resolve(path)?;
        fs::create_dir_all(folder_of(&place))?;
        let mut draft =
            tempfile::Builder::new().make_in(folder_of(&place), |draft| File::create_new(draft))?;
        draft.write_all(bytes)?;
        draft.persist(&place)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Fails unless `path` is free, empty or an earlier output.
pub fn check_own(path: &Path, is_own: IsOwn) -> Result<()> {
    let check = || {
        let place = resolve(path)?;
        // A link such as /dev/stdout can exist and yet lead to no path.
        if path.exists() || place.try_exists()? {
            ensure!(place.is_file(), "it is not a regular file");
            let mut head = Vec::new();
            File::open(place)?.take(HEAD).read_to_end(&mut head)?;
            ensure!(
                head.is_empty() || is_own(&head),
                "it exists and this command did not write it; move it or choose another place"
            );
        }
        Ok(())
    };
    check().with_context(|| format!("cannot write {}", path.display()))
}

/// Whether two paths lead to one file, which need not exist yet.
pub fn is_same(one: &Path, other: &Path) -> Result<bool> {
    let (one, other) = (resolve(one)?, resolve(other)?);
    Ok(one == other || (one.is_file() && other.is_file() && same_file::is_same_file(one, other)?))
}

/// Where `path` will lead once its folders are made. `fs::canonicalize` needs them to exist, and
/// `new/../notes.md` names a file although `new` does not.
fn resolve(path: &Path) -> Result<PathBuf> {
    let mut rest = std::path::absolute(path)?;
    'links: for _ in 0..MOST_LINKS {
        let (mut place, mut parts) = (PathBuf::new(), rest.components());
        while let Some(part) = parts.next() {
            if part == Component::ParentDir {
                place.pop();
                continue;
            }
            place.push(part);
            if let Ok(target) = fs::read_link(&place) {
                rest = folder_of(&place).join(target).join(parts.as_path());
                continue 'links;
            }
        }
        return Ok(place);
    }
    bail!("the links at {} lead in a circle", path.display())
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

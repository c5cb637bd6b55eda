//! Finds and reads files, and writes them without ever destroying one of the user's.

use crate::report::{excerpt, shown};
use anyhow::{bail, ensure, Context, Result};
use encoding_rs::Encoding;
use std::fmt;
use std::fs::{self, File};
use std::io::{Error, ErrorKind, Read, Write};
use std::path::{Component, Path, PathBuf};
use walkdir::WalkDir;

/// Says from a file's first kilobyte whether the command wrote it. It must demand an exact
/// mark in an exact place, since a user's notes may well mention the command.
pub type IsOwn = fn(&[u8]) -> bool;

const LOOPS: &str = "it is a link that leads in a circle";
const COMPILER_MEGABYTES: usize = 32;
const NO_ROOM: [&str; 2] = ["No space left on device", "Disk quota exceeded"];
const HEAD: u64 = 1024;
/// Linux follows this many links in one path.
const MOST_LINKS: usize = 40;

/// Fails if `path` exists.
pub fn create(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        fs::create_dir_all(folder_of(path))?;
        File::create_new(path)?.write_all(bytes)
    };
    write().with_context(|| format!("cannot create {}", path.display()))
}

/// Fails if `path` exists. The copy of a script can still be run.
pub fn copy_new(source: &Path, path: &Path) -> Result<()> {
    create(path, &read(source)?)?;
    Ok(fs::set_permissions(path, source.metadata()?.permissions())?)
}

/// Changes a file that we made. It does nothing on Windows, which has no such permission.
pub fn make_executable(path: &Path) -> Result<()> {
    #[cfg(unix)]
    let permissions = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    #[cfg(not(unix))]
    let permissions = path.metadata()?.permissions();
    Ok(fs::set_permissions(path, permissions)?)
}

/// Writes `path` whole or not at all, if [`check_own`] allows it. A link is written through.
pub fn replace_own(path: &Path, bytes: &[u8], is_own: IsOwn) -> Result<()> {
    check_own(path, is_own)?;
    replace(path, bytes)
}

/// Writes `path` whole or not at all, if it still holds what this run wrote there.
pub fn replace_unedited(path: &Path, written: &[u8], bytes: &[u8]) -> Result<()> {
    let is_unedited = !path.exists() || read(path)? == written;
    ensure!(is_unedited, "{} was edited meanwhile, and is left as it is", path.display());
    replace(path, bytes)
}

/// Writes a file of our own whole or not at all.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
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

/// Writes a file of our own anew. Some file systems send one that was truncated straight to the disk.
pub fn write_scratch(path: &Path, bytes: &[u8]) -> Result<()> {
    let _ = fs::remove_file(path);
    fs::write(path, bytes).context("cannot write a temporary file")
}

pub fn mentions_lack_of_room(text: &str) -> bool {
    NO_ROOM.iter().any(|words| text.contains(words))
}

/// Fails if a build that left `log` may have failed for lack of room in one of `folders`. Not every
/// tool says so, and one that does may have freed the room again.
pub fn check_room(log: &str, folders: &[&Path]) -> Result<()> {
    if let Some(line) = log.lines().find(|line| mentions_lack_of_room(line)) {
        bail!("the build could not write a file:\n{}", excerpt(line.trim().as_bytes(), 1));
    }
    let (megabyte, most) = (vec![1; 1 << 20], COMPILER_MEGABYTES);
    for folder in folders {
        let write = || {
            let mut file = tempfile::tempfile_in(folder)?;
            (0..most).try_for_each(|_| file.write_all(&megabyte))
        };
        write().with_context(|| {
            format!("the build failed, and {} has no room for {most} MB", folder.display())
        })?;
    }
    Ok(())
}

/// A text that starts with a byte order mark, as UTF-8 without one. Any other is left as it is,
/// since a judge compares bytes.
pub fn decoded(text: &[u8]) -> Vec<u8> {
    Encoding::for_bom(text)
        .map_or(text.into(), |(marked, _)| marked.decode(text).0.as_bytes().into())
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension() == Some(extension.as_ref())
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The files below `folder` that end in one of `extensions`, in order. A missing folder has none.
pub fn below(folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let is_wanted = |path: &PathBuf| extensions.iter().any(|&end| has_extension(path, end));
    Ok(all_below(folder)?.into_iter().filter(is_wanted).collect())
}

/// Leaves out hidden files, and folders that build tools have marked as their own. If `folder` is a
/// file, it is the only result.
pub fn all_below(folder: &Path) -> Result<Vec<PathBuf>> {
    // A link that leads to no file is an error only for whoever needs that file.
    let excuse = |bad: Unreadable| match bad.path.is_symlink() && !bad.path.exists() {
        true => Ok(bad.path),
        false => Err(bad.into()),
    };
    walk(folder).map(|file| file.or_else(excuse)).collect()
}

/// A place below a folder that cannot be looked into.
#[derive(Debug)]
pub struct Unreadable {
    pub path: PathBuf,
    reason: String,
}

impl fmt::Display for Unreadable {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "cannot read {}: {}", shown(&self.path), self.reason)
    }
}

impl std::error::Error for Unreadable {}

/// The files of [`all_below`], going on past each place that cannot be read.
pub fn walk(folder: &Path) -> impl Iterator<Item = Result<PathBuf, Unreadable>> + '_ {
    // The `._NAME.in` files that macOS leaves in archives are no cases.
    let is_shown = |entry: &walkdir::DirEntry| {
        let is_build = entry.file_type().is_dir()
            && ["CACHEDIR.TAG", "pyvenv.cfg"].iter().any(|mark| entry.path().join(mark).exists());
        entry.depth() == 0 || !(is_build || is_hidden(entry.path()))
    };
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let mut entries = entries.filter_entry(is_shown);
    let next = move || loop {
        match entries.next()? {
            Ok(entry) if entry.file_type().is_file() => return Some(Ok(entry.into_path())),
            Ok(entry) if entry.depth() > 0 && leads_above_itself(&entry) => {
                entries.skip_current_dir();
                return Some(Err(Unreadable { path: entry.into_path(), reason: LOOPS.into() }));
            }
            Ok(_) => {}
            Err(error) => {
                let (path, cause) = (error.path().unwrap_or(folder).to_owned(), error.io_error());
                if path.is_symlink() && cause.map(Error::kind) == Some(ErrorKind::NotFound) {
                    return Some(Ok(path));
                }
                let reason = cause.map_or(LOOPS.into(), ToString::to_string);
                return Some(Err(Unreadable { path, reason }));
            }
        }
    };
    std::iter::from_fn(next).take_while(|_| folder.exists())
}

/// A walk would otherwise take in all that lies around the link before it met the loop.
fn leads_above_itself(entry: &walkdir::DirEntry) -> bool {
    let real = |path: &Path| path.canonicalize().ok();
    let is_above = || Some(real(folder_of(entry.path()))?.starts_with(real(entry.path())?));
    entry.path_is_symlink() && is_above().unwrap_or(false)
}

pub fn is_hidden(path: &Path) -> bool {
    name_of(path).starts_with('.')
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The file or folder directly in `folder` that is `path` or holds it.
pub fn child_towards(folder: &Path, path: &Path) -> Option<PathBuf> {
    Some(folder.join(path.strip_prefix(folder).ok()?.iter().next()?))
}

/// Refuses a `text` that is UTF-16 without its mark, and so has a zero in its first character.
pub fn check_encoding(text: &[u8], path: &Path) -> Result<()> {
    let is_wide = text.len() > 1 && (text[0] == 0) != (text[1] == 0);
    ensure!(!is_wide, "{} is saved as UTF-16 without a mark; save it as UTF-8", shown(path));
    Ok(())
}

pub fn read_tidy(path: &Path) -> Result<Vec<u8>> {
    read(path).map(|text| tidy(&text))
}

/// The text as a judge would hold it, whichever editor saved it.
pub fn tidy(text: &[u8]) -> Vec<u8> {
    without_carriage_returns(decoded(text))
}

/// Turns each CRLF into a line feed.
pub fn without_carriage_returns(text: Vec<u8>) -> Vec<u8> {
    if !text.contains(&b'\r') {
        return text;
    }
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    let parts = lines.flat_map(|line| match line.strip_suffix(b"\r\n") {
        Some(rest) => [rest, b"\n"],
        None => [line, b""],
    });
    parts.flatten().copied().collect()
}

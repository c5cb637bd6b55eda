//! Keeps what is slow to make, in the user's cache folder.
//!
//! An entry is a folder of its own that is filled once and never changed, so two runs at once can
//! share it. Its key holds all that it was made from. Its manifest comes
//! last and describes each file in it, so an unfinished or damaged entry is passed over. Whoever
//! uses an entry holds a shared lock on it, which keeps it from being cleared away.

use super::tools::scratch_folder;
use crate::files;
use anyhow::Result;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use tempfile::TempDir;
use xxhash_rust::xxh3::{xxh3_128, Xxh3};

const MANIFEST: &str = ".manifest";
const LOCK: &str = ".lock";

/// One kind of entry. Past `most` of them, those that were used longest ago go.
#[derive(Clone, Copy)]
pub struct Cache {
    pub name: &'static str,
    pub most: usize,
}

/// A folder that lasts at least as long as this value.
pub struct Entry {
    path: PathBuf,
    /// It is closed before the draft goes, since Windows may not remove a folder with an open file.
    _lock: Option<File>,
    /// Set while the folder is to be removed afterwards.
    draft: Option<TempDir>,
    is_keepable: bool,
}

pub fn hash(bytes: &[u8]) -> String {
    format!("{:032x}", xxh3_128(bytes))
}

/// Reads the file a piece at a time, since a precompiled header is large.
fn hash_file(path: &Path) -> Result<u128> {
    let mut hasher = Xxh3::new();
    std::io::copy(&mut BufReader::with_capacity(1 << 18, File::open(path)?), &mut hasher)?;
    Ok(hasher.digest128())
}

/// A text that changes when the file is replaced. The file is not read.
pub fn identity(file: &Path) -> Result<String> {
    let (path, about) = (file.canonicalize()?, file.metadata()?);
    Ok(format!("{path:?} {} {:?}", about.len(), about.modified()?))
}

pub fn folder() -> Option<PathBuf> {
    // Only on Linux does the library read this variable.
    let chosen = std::env::var_os("XDG_CACHE_HOME").filter(|folder| Path::new(folder).has_root());
    let chosen = chosen.and_then(|folder| std::path::absolute(folder).ok());
    Some(chosen.or_else(dirs::cache_dir)?.join("fire-and-swans"))
}

/// Waits until no other thread or run holds this lock, so that a thing is made only once.
pub fn lock(kind: &str, key: &str) -> Option<File> {
    // Keys share 256 files, which are never removed.
    let path = folder()?.join("locks").join(format!("{kind}-{}", &hash(key.as_bytes())[..2]));
    fs::create_dir_all(path.parent()?).ok()?;
    File::create(path).ok().filter(|file| file.lock().is_ok())
}

impl Cache {
    /// The bytes that are kept under `key`. If there are none, it keeps what `make` gives.
    pub fn value(
        &self,
        key: &str,
        make: impl FnOnce() -> Result<Option<Vec<u8>>>,
    ) -> Result<Option<Vec<u8>>> {
        let file = |entry: &Entry| entry.path().join("value");
        if let Some(value) = self.find(key).and_then(|entry| std::fs::read(file(&entry)).ok()) {
            return Ok(Some(value));
        }
        let Some(value) = make()? else { return Ok(None) };
        let mut entry = self.start(key)?;
        crate::files::write_scratch(&file(&entry), &value)?;
        entry.keep();
        Ok(Some(value))
    }

    fn entries(self) -> Vec<PathBuf> {
        let listing = folder().and_then(|folder| folder.join(self.name).read_dir().ok());
        listing.into_iter().flatten().flatten().map(|entry| entry.path()).collect()
    }

    pub fn find(self, key: &str) -> Option<Entry> {
        let prefix = hash(key.as_bytes());
        let has_key = |path: &PathBuf| files::name_of(path).starts_with(&prefix);
        self.entries().into_iter().filter(has_key).find_map(Entry::open)
    }

    /// An empty folder to fill and then [`Entry::keep`]. Without a cache it is a temporary one.
    pub fn start(self, key: &str) -> Result<Entry> {
        super::interrupt::catch()?;
        self.clear_oldest();
        let in_cache = || {
            let parent = folder()?.join(self.name);
            fs::create_dir_all(&parent).ok()?;
            let draft = TempDir::with_prefix_in(hash(key.as_bytes()), parent).ok()?;
            let lock = File::create_new(draft.path().join(LOCK)).ok()?;
            lock.lock_shared().ok()?;
            Some(Entry { _lock: Some(lock), is_keepable: true, ..Entry::of(draft) })
        };
        in_cache().map_or_else(Entry::temporary, Ok)
    }

    fn clear_oldest(self) {
        let mut entries = self.entries();
        let last_used = |path: &PathBuf| path.join(LOCK).metadata()?.modified();
        // An entry without a lock file is just being started, so it counts as the newest.
        entries.sort_by_cached_key(|path| last_used(path).unwrap_or(SystemTime::now()));
        for path in entries.iter().rev().skip(self.most) {
            let lock = File::open(path.join(LOCK));
            if lock.as_ref().is_ok_and(|lock| lock.try_lock().is_ok()) {
                let _ = fs::remove_dir_all(path);
            }
        }
    }
}

impl Entry {
    pub fn temporary() -> Result<Entry> {
        Ok(Entry::of(scratch_folder()?))
    }

    fn of(draft: TempDir) -> Entry {
        Entry { path: draft.path().to_owned(), draft: Some(draft), _lock: None, is_keepable: false }
    }

    fn open(path: PathBuf) -> Option<Entry> {
        let lock = File::options().read(true).write(true).open(path.join(LOCK)).ok()?;
        lock.lock_shared().ok()?;
        let is_whole = fs::read_to_string(path.join(MANIFEST)).ok()? == manifest(&path).ok()?;
        is_whole.then(|| {
            let _ = lock.set_modified(SystemTime::now());
            Entry { path, draft: None, _lock: Some(lock), is_keepable: false }
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_keepable(&self) -> bool {
        self.is_keepable
    }

    /// Makes [`Entry::keep`] do nothing.
    pub fn forbid_keeping(&mut self) {
        self.is_keepable = false;
    }

    /// Leaves the entry for later runs if it can. One that it cannot still serves this run.
    pub fn keep(&mut self) {
        let write = || anyhow::Ok(fs::write(self.path.join(MANIFEST), manifest(&self.path)?)?);
        if self.is_keepable && write().is_ok() {
            let _ = self.draft.take().map(TempDir::keep);
        }
    }
}

/// A line for each file: its name, its hash, and whether it can be run.
fn manifest(folder: &Path) -> Result<String> {
    let line = |path: &PathBuf| {
        let (name, is_executable) = (path.strip_prefix(folder)?, which::which(path).is_ok());
        Ok(format!("{name:?} {} {is_executable}\n", hash_file(path)?))
    };
    files::all_below(folder)?.iter().map(line).collect()
}

//! The `constants` of a Kattis package, which its programs and settings name as `{{name}}`.

use crate::files;
use crate::program::cache::{self, Cache, Entry};
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// A copy keeps its path from run to run, so that its build can be reused.
const COPIES: Cache = Cache { name: "constants", most: 100 };

#[derive(Default)]
pub struct Constants {
    /// By `name` and by `name.variant`.
    values: BTreeMap<String, String>,
    /// Those that are in use.
    copies: Mutex<Vec<Entry>>,
}

impl Constants {
    pub fn new(values: BTreeMap<String, String>) -> Constants {
        Constants { values, copies: Mutex::default() }
    }

    pub fn fill(&self, text: &[u8]) -> Vec<u8> {
        let (mut filled, mut rest) = (Vec::new(), text);
        while let Some((&first, after)) = rest.split_first() {
            let named = rest.strip_prefix(b"{{").and_then(|inside| {
                self.values.iter().find_map(|(name, value)| {
                    Some((value, inside.strip_prefix(name.as_bytes())?.strip_prefix(b"}}")?))
                })
            });
            match named {
                Some((value, _)) => filled.extend(value.as_bytes()),
                None => filled.push(first),
            }
            rest = named.map_or(after, |(_, after)| after);
        }
        filled
    }

    /// The file or folder of a program: a copy with the constants filled in, if it names any.
    pub fn program(&self, path: &Path) -> Result<PathBuf> {
        if self.values.is_empty() || !path.exists() {
            return Ok(path.into());
        }
        let sources = files::all_below(path)?;
        let texts: Vec<Vec<u8>> =
            sources.iter().map(|source| files::read(source)).collect::<Result<_>>()?;
        let filled: Vec<Vec<u8>> = texts.iter().map(|text| self.fill(text)).collect();
        if filled == texts {
            return Ok(path.into());
        }
        let hashes: Vec<String> = filled.iter().map(|text| cache::hash(text)).collect();
        let (key, name) =
            (format!("{sources:?} {hashes:?}"), files::name_of(&path.canonicalize()?));
        let entry = match COPIES.find(&key) {
            Some(entry) => entry,
            None => {
                let mut entry = COPIES.start(&key)?;
                for (source, text) in sources.iter().zip(&filled) {
                    let inner = source.strip_prefix(path)?.iter();
                    let copy = inner.fold(entry.path().join(&name), |copy, part| copy.join(part));
                    files::create(&copy, text)?;
                }
                entry.keep();
                entry
            }
        };
        let copy = entry.path().join(name);
        self.copies.lock().unwrap_or_else(PoisonError::into_inner).push(entry);
        Ok(copy)
    }
}

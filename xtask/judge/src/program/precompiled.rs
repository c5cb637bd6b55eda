//! Precompiles the two headers that take most of the time of a C++ build.
//!
//! A folder goes first on the include path. It holds a header that only forwards to the real one,
//! and GCC's precompiled form of that. This is done only for a source that starts with the include,
//! so that no `#define` or `#pragma` can come before it.

use super::cache::{self, Cache, Entry};
use super::request::Request;
use super::runner;
use crate::files;
use anyhow::Result;
use std::ffi::OsString;
use std::path::Path;

pub const STANDARD: &str = "bits/stdc++.h";
pub const TESTLIB: &str = "testlib.h";
const COMMENTS: [[&str; 2]; 2] = [["//", "\n"], ["/*", "*/"]];
/// Each takes about 100 MB.
const HEADERS: Cache = Cache { name: "headers", most: 4 };

/// Whether nothing but comments comes before the source's `#include` of `header`.
pub fn starts_with(source: &[u8], header: &str) -> bool {
    let source = String::from_utf8_lossy(source);
    let mut rest = source.trim_start();
    while let Some([open, close]) = COMMENTS.into_iter().find(|[open, _]| rest.starts_with(open)) {
        let Some((comment, after)) = rest[open.len()..].split_once(close) else { return false };
        // A backslash can continue a comment, or join the two characters that end one.
        if comment.lines().any(|line| line.trim_end().ends_with('\\')) || comment.contains("\\\r") {
            return false;
        }
        rest = after.trim_start();
    }
    let line: String = rest.lines().next().unwrap_or_default().split_whitespace().collect();
    let includes = [format!("#include<{header}>"), format!("#include\"{header}\"")];
    includes.iter().any(|include| line.starts_with(include))
}

/// The folder for `header`, unless it cannot be made and kept. `key` has all that decides its meaning,
/// and `command` is the one that builds `source`.
pub fn folder(
    header: &str,
    key: &str,
    command: &[OsString],
    source: &Path,
) -> Result<Option<Entry>> {
    let forwarding = format!("#include_next <{header}>\n");
    let _turn = cache::lock(HEADERS.name, key);
    if let Some(entry) = HEADERS.find(key) {
        return Ok(Some(entry));
    }
    let mut entry = HEADERS.start(key)?;
    let file = entry.path().join(header);
    if !entry.is_keepable() || files::create(&file, forwarding.as_bytes()).is_err() {
        return Ok(None);
    }
    let words = header_command(command, source, &file);
    if runner::run(&Request::for_compiler(words))?.failure().is_some() {
        return Ok(None);
    }
    entry.keep();
    Ok(Some(entry))
}

/// The `command` that builds `source`, changed to precompile `header`.
fn header_command(command: &[OsString], source: &Path, header: &Path) -> Vec<OsString> {
    let for_header = |word: &OsString| if word == source { header.into() } else { word.clone() };
    // With a word for the linker, GCC would go on to link the header.
    let is_for_compiler = |word: &&OsString| !word.as_encoded_bytes().starts_with(b"-Wl,");
    let before_outputs = command.iter().take_while(|&word| word != "-MD");
    let mut words = Vec::from_iter(before_outputs.filter(is_for_compiler).map(for_header));
    words.splice(1..1, ["-x".into(), "c++-header".into()]);
    // With `-MD` the result remembers the files that it was made from.
    words.extend(["-MD".into(), "-o".into(), header.with_added_extension("gch").into()]);
    words
}

/// Whether `file` is one of the forwarding headers or their precompiled forms.
pub fn is_ours(file: &Path) -> bool {
    cache::folder().is_some_and(|folder| file.starts_with(folder.join(HEADERS.name)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_header_is_not_linked() {
        let command = ["g++", "-Wl,-stack_size,0x1000", "a.cpp", "-MD", "-o", "a"].map(Into::into);
        let words = super::header_command(&command, "a.cpp".as_ref(), "a.h".as_ref());
        assert_eq!(words, ["g++", "-x", "c++-header", "a.h", "-MD", "-o", "a.h.gch"]);
    }

    #[test]
    fn only_comments_may_come_first() {
        for (source, starts) in [
            ("#include <a.h>\n", true),
            ("// x\r\n/* y\n */ # include\"a.h\" // z", true),
            ("#define NDEBUG\n#include <a.h>", false),
            ("#pragma GCC optimize(3)\n#include <a.h>", false),
            ("// x \\\n#include <a.h>", false),
            ("/* #include <a.h>", false),
        ] {
            assert_eq!(super::starts_with(source.as_bytes(), "a.h"), starts, "{source}");
        }
    }
}

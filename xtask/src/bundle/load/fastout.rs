//! Which releases of proconio's `#[fastout]` have a known meaning.

use crate::packages::is_from_crates_io;
use cargo_metadata::Package;

/// The calls of `print!` and `println!` that go to the function's buffer. Every release locks
/// standard output, wraps it in a default `BufWriter`, and flushes that when the function ends.
#[derive(Clone, Copy, PartialEq)]
pub enum Buffered {
    /// Those written as expressions of the function itself, outside the arms of a `match`.
    WrittenCalls,
    /// All that the function's body expands to, unless they have a path.
    CallsInScope,
}

pub const NAME: &str = "fastout";

/// What each release buffers, as read in its `src/fastout.rs`. Releases of one kind differ only in
/// what they reject.
const RELEASES: [(&str, Buffered); 7] = [
    ("0.1.3", Buffered::WrittenCalls),
    ("0.1.4", Buffered::WrittenCalls),
    ("0.1.5", Buffered::WrittenCalls),
    ("0.1.6", Buffered::WrittenCalls),
    ("0.1.9", Buffered::WrittenCalls),
    ("0.2.0", Buffered::CallsInScope),
    ("0.2.1", Buffered::CallsInScope),
];

/// `None` for another package. An error says why this copy of proconio-derive is not known.
pub fn meaning(package: &Package) -> Option<Result<Buffered, String>> {
    if package.name.as_str() != "proconio-derive" {
        return None;
    }
    let version = package.version.to_string();
    let release =
        RELEASES.iter().find(|(known, _)| is_from_crates_io(package) && *known == version);
    Some(release.map(|&(_, buffered)| buffered).ok_or_else(|| {
        let known = RELEASES.map(|(version, _)| version).join(", ");
        format!("it is known only in {known} from crates.io, and this is another {version}")
    }))
}

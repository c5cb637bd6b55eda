//! The problem of a source file that is named without one: what its editor has stored for it, what
//! lies beside it, or the BOJ number in its path.

use super::request::Request;
use anyhow::{bail, ensure, Result};
use judge::files;
use judge::problem::sources::{cph, folder, format};
use judge::problem::{boj, Parts};
use judge::report::{count, note, quoted, shown};
use std::path::Path;

/// BaekjoonHub files other judges' problems below these, in folders that are named like BOJ's.
const OTHER_JUDGES: [&str; 3] = ["SWEA", "프로그래머스", "goormlevel"];

pub enum Found {
    Parts(Box<Parts>),
    Number(u32),
}

struct Candidate {
    /// The PROBLEM that names it.
    word: String,
    why: String,
    found: Found,
}

/// Says what it has found, and why.
pub fn find(source: &Path, request: &Request) -> Result<Found> {
    let (name, home) = (shown(source), files::folder_of(source));
    let mut beside = folder::open_beside(source, &request.setup)?;
    // A user who describes the input is not after the archive's problem.
    let mut candidates =
        if request.overrides.give_inputs() { Vec::new() } else { numbers(source)? };
    for file in cph::problems_of(source) {
        let (word, why) = (quoted(&file), format!("the cases that cph keeps for {name}"));
        candidates.push(Candidate { word, why, found: Found::Parts(cph::open(&file)?.into()) });
    }
    let has_inputs = beside.generator.is_some() || home.join(format::FILE).is_file();
    let what = match beside.cases().len() {
        0 => (has_inputs && candidates.is_empty()).then(|| "the problem's files".into()),
        cases => Some(count(cases, "case")),
    };
    if let Some(what) = what {
        let (word, why) = (
            quoted(Path::new(".").join(home).components().as_path()),
            format!("{what} beside {name}"),
        );
        candidates.push(Candidate {
            word,
            why,
            found: Found::Parts(std::mem::take(&mut beside).into()),
        });
    }
    if let [one, other, ..] = &candidates[..] {
        bail!(
            "two problems fit; name one before {name}:\n  {}  for {}\n  {}  for {}",
            one.word,
            one.why,
            other.word,
            other.why
        );
    }
    let Some(Candidate { why, found, .. }) = candidates.pop() else {
        ensure!(
            request.overrides.give_inputs(),
            "found no problem for {name}: it has no cases beside it, such as 1.in and 1.out, none of cph's, and no BOJ number in its name or its folder's; name a PROBLEM before it, or pass --reference and --format"
        );
        return Ok(Found::Parts(Box::default()));
    };
    let Found::Parts(parts) = found else {
        note!("found {why}");
        return Ok(found);
    };
    // cph has only cases and limits, so a reference or a format beside the file still counts.
    let parts = Parts { home: beside.home.take().or(parts.home), ..*parts }.or(beside);
    let reference = parts.reference.iter().filter_map(|reference| reference.helper());
    let reference = reference.filter(|_| request.overrides.reference.is_none()).map(AsRef::as_ref);
    let deciding = reference.chain(parts.checker.helpers()).map(|helper| format!(", and {helper}"));
    note!("found {why}{}", String::from_iter(deciding));
    Ok(Found::Parts(Parts { name: Some(name), ..parts }.into()))
}

fn numbers(source: &Path) -> Result<Vec<Candidate>> {
    let whole = source.canonicalize()?;
    if OTHER_JUDGES.iter().any(|judge| whole.iter().any(|folder| folder == *judge)) {
        return Ok(Vec::new());
    }
    let stem = whole.file_stem().unwrap_or_default().to_string_lossy();
    let own = boj::in_title(&stem);
    let of_folder = boj::in_title(&files::name_of(files::folder_of(&whole)));
    let candidate = |number: u32, place: &str| Candidate {
        word: number.to_string(),
        why: format!("BOJ problem {number} in the name of {place}{}", shown(source)),
        found: Found::Number(number),
    };
    // `1850/A.cpp` is of a Codeforces round.
    let is_of_round = matches!(stem.as_bytes(), [b'A'..=b'Z'] | [b'A'..=b'Z', b'1'..=b'9']);
    let of_folder = of_folder.filter(|&number| Some(number) != own && !is_of_round);
    let own = own.map(|number| candidate(number, ""));
    Ok(own.into_iter().chain(of_folder.map(|number| candidate(number, "the folder of "))).collect())
}

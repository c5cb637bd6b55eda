//! What licences ask to stay in every copy: each library's copyright lines and, where they are
//! short, its terms. A long licence, such as Apache's, is named in the library's heading.

use cargo_metadata::Package;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

/// The most bytes of terms that are given in full. Those of MIT, BSD, ISC and zlib fit.
const LONGEST_TERMS: usize = 2500;
const FILE_NAMES: [&str; 6] = ["LICENSE", "LICENCE", "UNLICENSE", "COPYING", "COPYRIGHT", "NOTICE"];

/// Remembers the terms that are already in the bundle, so that each is written once.
#[derive(Default)]
pub struct Notices {
    /// The library that first had them, by the letters of the terms.
    written: HashMap<String, String>,
}

impl Notices {
    /// The comment for a library of which code from `files` remains.
    pub fn comment(&mut self, package: &Package, files: BTreeSet<&Path>) -> String {
        let (notices, mut licences): (Vec<PathBuf>, _) =
            licence_files(package).into_iter().partition(|path| is_named(path, "NOTICE"));
        // Where there is a choice of licence, MIT's terms are the likeliest to be here already.
        licences.sort_by_key(|path| !path.to_string_lossy().to_uppercase().ends_with("MIT"));
        let licences = Vec::from_iter(licences.iter().map(|path| paragraphs(&read(path))));
        let headers = files.into_iter().flat_map(|path| header(&read(path)));

        let mut lines = licences.concat();
        lines.retain(|paragraph| is_copyright(paragraph));
        lines.extend(headers.chain(notices.iter().flat_map(|path| paragraphs(&read(path)))));
        let is_choice = package.license.as_ref().is_some_and(|licence| {
            !licence.contains(" AND ") && (licence.contains(" OR ") || licence.contains('/'))
        });
        let short = licences.iter().filter(|paragraphs| paragraphs.concat().len() <= LONGEST_TERMS);
        for licence in short.take(if is_choice { 1 } else { usize::MAX }) {
            lines.extend(self.terms(licence, package));
        }
        let mut seen = BTreeSet::new();
        lines.iter().filter(|line| seen.insert(*line)).map(|line| format!("// {line}\n")).collect()
    }

    fn terms(&mut self, licence: &[String], package: &Package) -> Vec<String> {
        let terms = Vec::from_iter(licence.iter().filter(|text| !is_copyright(text)).cloned());
        // A title may differ where the terms do not.
        let sentences = terms.iter().filter(|paragraph| paragraph.contains('.'));
        let letters: String =
            sentences.flat_map(|text| text.matches(char::is_alphabetic)).collect();
        if let Some(library) = self.written.get(&letters).filter(|_| !letters.is_empty()) {
            return vec![format!("Its terms are the same as those given above for {library}.")];
        }
        self.written.insert(letters, package.name.to_string());
        terms
    }
}

/// The package's licence files. One that has none may share those of its workspace or repository.
fn licence_files(package: &Package) -> Vec<PathBuf> {
    let mut files = BTreeSet::new();
    let is_licence =
        |path: &PathBuf| path.is_file() && FILE_NAMES.iter().any(|name| is_named(path, name));
    for folder in package.manifest_path.as_std_path().ancestors().skip(1) {
        let is_repository = folder.join(".git").exists();
        if is_repository || folder.join("Cargo.toml").exists() {
            let entries = folder.read_dir().into_iter().flatten().flatten();
            files.extend(entries.map(|entry| entry.path()).filter(is_licence));
        }
        let is_published =
            package.source.as_ref().is_some_and(|source| !source.repr.starts_with("git+"));
        if !files.is_empty() || package.license_file.is_some() || is_repository || is_published {
            break;
        }
    }
    files.extend(package.license_file().map(Into::into));
    files.into_iter().collect()
}

fn is_named(path: &Path, start: &str) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
    name.starts_with(start) && !name.ends_with(".RS")
}

fn read(path: &Path) -> String {
    String::from_utf8_lossy(&std::fs::read(path).unwrap_or_default()).into_owned()
}

/// Puts each paragraph on one line, without the characters that rustc forbids in a comment.
fn paragraphs(text: &str) -> Vec<String> {
    let is_blank = |character: char| {
        character.is_whitespace()
            || character.is_control()
            || matches!(character, '\u{feff}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let lines: Vec<&str> = text.lines().collect();
    let join = |lines: &[&str]| {
        let words = lines.iter().flat_map(|line| line.split(is_blank));
        Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
    };
    let paragraphs = lines.split(|line| line.trim().is_empty()).map(join);
    paragraphs.filter(|paragraph| !paragraph.is_empty()).collect()
}

/// Whether a paragraph claims a copyright. A licence's terms also use the word, and so does its
/// blank form for a claim.
fn is_copyright(paragraph: &str) -> bool {
    let text = paragraph.to_lowercase();
    let is_claim = |(at, word): (usize, &str)| {
        let rest = text[at + word.len()..].trim_start_matches([' ', ':']);
        at == 0
            || rest.starts_with("(c)")
            || rest.starts_with(|next: char| next.is_ascii_digit() || next == '©')
    };
    let blanks = ["yyyy", "<year>", "name of author", "copyright and related"];
    let is_form = blanks.iter().any(|blank| text.contains(blank));
    (text.match_indices("copyright").any(is_claim) || text.contains('©')) && !is_form
}

/// The notice among the comments that open a source file: from its copyright line to their end, or
/// in documentation, that paragraph alone.
fn header(code: &str) -> Vec<String> {
    let (mut plain, mut documentation, mut in_block) = (String::new(), String::new(), false);
    for line in code.trim_start_matches('\u{feff}').lines().map(str::trim) {
        in_block |= line.starts_with("/*");
        if !in_block && !line.is_empty() && !line.starts_with("//") && !line.starts_with("#!") {
            break;
        }
        in_block &= !line.contains("*/");
        let words = line.trim_start_matches(['/', '*', '!']).trim_end_matches("*/");
        match line.get(..3) {
            Some("//!" | "///") => documentation += &format!("{words}\n"),
            _ if line.is_empty() && !in_block || line.starts_with("#!") => plain.push('\0'),
            _ => plain += &format!("{words}\n"),
        }
    }
    let is_notice = |paragraph: &String| is_copyright(paragraph) || paragraph.contains("SPDX-");
    let comments =
        plain.split('\0').map(paragraphs).filter(|comment| comment.iter().any(is_notice));
    comments.flatten().chain(paragraphs(&documentation).into_iter().filter(is_notice)).collect()
}

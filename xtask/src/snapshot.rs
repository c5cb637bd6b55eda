//! insta snapshots of a run's output, errors and exit code.
//!
//! insta reads the files, but its assertions are not used: `INSTA_UPDATE` and `INSTA_FORCE_PASS`
//! make them pass whatever was printed, and they overlook a snapshot that has no input.

use anyhow::{Context, Result};
use judge::problem::Case;
use judge::program::Run;
use judge::report::{escape_controls, say, shown};
use std::path::{Path, PathBuf};

/// What to do about a snapshot that holds `stored`, and how that differs from what is `printed`.
fn advice(stored: &str, printed: &str) -> String {
    let diff = diff(stored, printed, ["snapshot", "now"]);
    format!("if this is right, {}\n{diff}", judge::hint::Hint::Bless)
}

pub struct Snapshots {
    folder: PathBuf,
    pub bless: bool,
}

impl Snapshots {
    pub fn new(testdata: &Path, bless: bool) -> Snapshots {
        Snapshots { folder: testdata.join("snapshots"), bless }
    }

    fn path(&self, case: &Case) -> PathBuf {
        self.folder.join(format!("{}.snap", case.name))
    }

    pub fn has(&self, case: &Case) -> bool {
        self.path(case).exists()
    }

    /// The fault, if `printed` is not what the snapshot holds.
    pub fn check(&self, case: &Case, printed: &str) -> Result<Option<String>> {
        let path = self.path(case);
        let snapshot = insta::Snapshot::from_file(&path).ok();
        let stored = snapshot.and_then(|snapshot| Some(snapshot.as_text()?.to_string()));
        if stored.as_deref() == Some(printed) {
            return Ok(None);
        }
        if self.bless {
            std::fs::create_dir_all(path.parent().unwrap_or(&self.folder))?;
            std::fs::write(&path, file_text(printed))
                .with_context(|| format!("cannot write {}", shown(&path)))?;
            say!("blessed {}", shown(&path));
            return Ok(None);
        }
        let fault = if stored.is_some() { "differs" } else { "is missing or unreadable" };
        Ok(Some(format!("the snapshot {fault}; {}", advice(&stored.unwrap_or_default(), printed))))
    }

    /// A fault for each snapshot without an input. Blessing removes them instead.
    pub fn orphans(&self, cases: &[Case]) -> Result<Vec<String>> {
        let mut faults = Vec::new();
        for path in judge::files::below(&self.folder, &["snap"])? {
            if cases.iter().any(|case| self.path(case) == path) {
                continue;
            }
            if self.bless {
                std::fs::remove_file(&path)?;
                say!("removed {}", shown(&path));
            } else {
                let advice = advice(&std::fs::read_to_string(&path).unwrap_or_default(), "");
                faults.push(format!("{}: orphaned, as it has no input; {advice}", shown(&path)));
            }
        }
        Ok(faults)
    }
}

/// The file for a run that prints `stdout` and succeeds.
pub fn first_snapshot(stdout: &[u8]) -> String {
    file_text(&render_parts(stdout, b"", "exit code 0"))
}

fn file_text(printed: &str) -> String {
    format!("---\nsource: cargo xtask test\n---\n{printed}\n")
}

pub fn render(run: &Run) -> String {
    let ending =
        run.usage.code.map_or(run.usage.ending.clone(), |code| format!("exit code {code}"));
    render_parts(&run.stdout, &run.stderr, &ending)
}

/// insta trims a snapshot and evens out its line endings, so those are spelled out.
fn render_parts(stdout: &[u8], stderr: &[u8], ending: &str) -> String {
    let stream = |bytes| {
        let text = String::from_utf8_lossy(bytes);
        let line = |line: &str| match line.strip_suffix('\n') {
            Some(line) => format!("  {}\n", escape_controls(line)),
            None => format!("  {}\n(no line feed)\n", escape_controls(line)),
        };
        text.split_inclusive('\n').map(line).collect::<String>()
    };
    format!("stdout:\n{}stderr:\n{}{ending}", stream(stdout), stream(stderr))
}

pub fn diff(old: &str, new: &str, [old_name, new_name]: [&str; 2]) -> String {
    let diff = similar::TextDiff::from_lines(old, new);
    diff.unified_diff().missing_newline_hint(false).header(old_name, new_name).to_string()
}

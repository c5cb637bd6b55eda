//! Puts a counterexample on disk, over no file but the one that this run put there.

use crate::files;
use crate::problem::Problem;
use crate::program::cache;
use crate::report::{shown, warning};
use crate::verdict::Failure;
use anyhow::{ensure, Result};
use std::path::{Path, PathBuf};

pub struct Keeper {
    /// The file that the user asked for.
    chosen: Option<PathBuf>,
    /// Without one, the input goes here, and is named for the problem and its contents.
    folder: PathBuf,
    prefix: String,
    /// What this run has written to the chosen file and beside it.
    written: Option<[Vec<u8>; 2]>,
}

impl Keeper {
    /// Fails at once if the chosen name is taken. Without one, the input goes below `folder`.
    pub fn new(
        chosen: Option<&Path>,
        folder: Option<PathBuf>,
        problem: &Problem,
    ) -> Result<Keeper> {
        if let Some(input) = chosen {
            ensure!(
                input.with_extension("out") != input,
                "a counterexample needs a name that does not end in .out, which its answer gets"
            );
            for path in [input.to_owned(), input.with_extension("out")] {
                ensure!(
                    path.symlink_metadata().is_err(),
                    "{} exists; choose another name for the counterexample",
                    shown(&path)
                );
            }
        }
        let folder =
            folder.or_else(cache::folder).unwrap_or_else(std::env::temp_dir).join("stress");
        let prefix = files::name_of(Path::new(problem.name()))
            .replace(|letter: char| !letter.is_alphanumeric() && letter != '_', "-");
        Ok(Keeper { chosen: chosen.map(Into::into), folder, prefix, written: None })
    }

    /// Returns the input's path. If the chosen file cannot be written, that is an error, and the usual
    /// place is used. If no place at all can be written, the failure can still be shown.
    pub fn keep(&mut self, failure: &Failure) -> Result<Option<PathBuf>> {
        let Some(path) = self.chosen.clone() else { return Ok(self.keep_anywhere(&failure.input)) };
        let Err(error) = self.keep_at(&path, failure) else { return Ok(Some(path)) };
        Err(match self.keep_anywhere(&failure.input) {
            Some(other) => {
                error.context(format!("the failing input is in {} instead", shown(&other)))
            }
            None => error,
        })
    }

    fn keep_anywhere(&self, input: &[u8]) -> Option<PathBuf> {
        let in_temporary =
            || self.keep_by_contents(&tempfile::TempDir::with_prefix("stress-")?.keep(), input);
        let kept = self.keep_by_contents(&self.folder, input).or_else(|_| in_temporary());
        kept.inspect_err(|error| warning(&format!("the input is not saved: {error:#}"))).ok()
    }

    fn keep_at(&mut self, input: &Path, failure: &Failure) -> Result<()> {
        let (paths, texts) = (
            [input.to_owned(), input.with_extension("out")],
            [failure.input.clone(), failure.outcome.answer.clone()],
        );
        let files = 1 + usize::from(failure.outcome.has_answer);
        for (place, (path, text)) in paths.iter().zip(&texts).enumerate().take(files) {
            match &self.written {
                Some(written) => files::replace_unedited(path, &written[place], text)?,
                None => files::create(path, text)?,
            }
        }
        self.written = Some(texts);
        Ok(())
    }

    fn keep_by_contents(&self, folder: &Path, input: &[u8]) -> Result<PathBuf> {
        let hash = cache::hash(input);
        let name = |copy: usize| {
            folder.join(format!("{}-{}{}.in", self.prefix, &hash[..8], "_".repeat(copy)))
        };
        let is_usable = |path: &PathBuf| std::fs::read(path).map_or(true, |old| old == input);
        let path = (0..).map(name).find(is_usable).unwrap_or_default();
        // Another run may be saving the same input.
        files::create(&path, input)
            .or_else(|error| if path.exists() { Ok(()) } else { Err(error) })?;
        Ok(path)
    }
}

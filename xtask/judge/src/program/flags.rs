//! Sorts the user's flags among several languages. Each compiler is asked, on a tiny program,
//! since no list of its flags would stay complete.

use super::build::BuildOptions;
use super::interrupt;
use super::language::Language;
use super::run::Limits;
use super::runnable::Program;
use super::tools::scratch_folder;
use crate::files;
use anyhow::Result;

/// What the table's samples in interpreted languages print.
const SAMPLE_OUTPUT: &[u8] = b"1";

/// A flag, and the words after it that are not flags, such as `--cfg local`.
type Flag<'a> = &'a [String];

pub struct SortedFlags(Vec<Share>);

/// The flags that one language gets, and those that it does not.
pub struct Share {
    pub language: &'static Language,
    taken: Vec<String>,
    pub left_out: Vec<String>,
}

impl SortedFlags {
    pub fn new(
        options: &BuildOptions,
        languages: impl Iterator<Item = &'static Language>,
    ) -> Result<SortedFlags> {
        let mut languages: Vec<&Language> = languages.filter(|row| row.is_installed()).collect();
        languages.sort_by_key(|language| (language.is_interpreted(), language.tool()));
        languages.dedup_by_key(|language| language.tool());
        let all: Vec<Flag> = options.flags.chunk_by(|_, next| !next.starts_with('-')).collect();
        let (mut shares, mut for_compilers) = (Vec::new(), Vec::new());
        for language in languages {
            let mut offered = all.clone();
            // `-O` and `-Werror` mean other things to Python than to a compiler.
            offered.retain(|flag| !language.is_interpreted() || !for_compilers.contains(flag));
            let taken = accepted(language, &offered, options)?;
            let left_out =
                all.iter().filter(|flag| !taken.contains(flag)).flat_map(|flag| flag.to_vec());
            shares.push(Share { language, taken: taken.concat(), left_out: left_out.collect() });
            for_compilers.extend(taken.into_iter().filter(|_| !language.is_interpreted()));
        }
        Ok(SortedFlags(shares))
    }

    pub fn of(&self, language: &Language) -> Vec<String> {
        let share = self.0.iter().find(|share| share.language.tool() == language.tool());
        share.map_or(Vec::new(), |share| share.taken.clone())
    }

    pub fn shares(&self) -> &[Share] {
        &self.0
    }
}

/// Tries all the flags at once first, which is quick and keeps together the flags that need each other.
fn accepted<'a>(
    language: &Language,
    flags: &[Flag<'a>],
    options: &BuildOptions,
) -> Result<Vec<Flag<'a>>> {
    // A compiler that fails without any flag is not to be blamed on them.
    if flags.is_empty() || works(language, flags, options)? || !works(language, &[], options)? {
        return Ok(flags.to_vec());
    }
    let mut taken = Vec::new();
    for &flag in flags {
        taken.push(flag);
        if !works(language, &taken, options)? {
            taken.pop();
        }
    }
    Ok(taken)
}

fn works(language: &Language, flags: &[Flag], options: &BuildOptions) -> Result<bool> {
    let scratch = scratch_folder()?;
    let file = scratch.path().join("Main").with_extension(language.extensions[0]);
    files::write_scratch(&file, language.sample.as_bytes())?;
    let strict = language.sample_flags.split_whitespace().map(Into::into);
    let is_own = |tag: &String| language.dialects.iter().any(|dialect| dialect.tag == tag);
    // PyPy shares its extension, and is known only by its tag.
    let only_tag = (language.dialects.len() == 1).then(|| language.dialects[0].tag.into());
    let options = BuildOptions {
        language: options.language.clone().filter(is_own).or(only_tag),
        flags: flags.concat().into_iter().chain(strict).collect(),
        ..options.clone()
    };
    let runs = |program: Program| {
        let run = program.call(&[], None, Limits::GENEROUS);
        run.is_ok_and(|run| run.failure().is_none() && run.stdout.trim_ascii() == SAMPLE_OUTPUT)
    };
    let built = Program::from_source(&file, &options);
    let works = built.is_ok_and(|program| !language.is_interpreted() || runs(program));
    interrupt::check().map(|()| works)
}

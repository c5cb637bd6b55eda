//! The words of each hint that the libraries give, with this program's commands and flags.

use judge::hint::{self, Hint, Owner};
use judge::report::{invocation, quoted, shown};
use std::path::Path;

/// The user's flags that a `gen` command must repeat, each with its value.
#[derive(Default)]
pub struct Repeated {
    /// These say where a problem is found and how its programs are built.
    pub for_programs: Vec<String>,
    /// These decide as well what a format draws.
    pub for_formats: Vec<String>,
}

pub fn install(repeated: Repeated) {
    hint::set_wording(move |hint| repeated.words(hint));
}

impl Repeated {
    fn words(&self, hint: &Hint) -> String {
        match *hint {
            Hint::GiveProgram(role) => format!("pass --{role} FILE"),
            Hint::GiveFormat => {
                "describe the input, as in --format 'n; a[n]; 1 <= n, a <= 100'".into()
            }
            Hint::GiveTolerance => "pass --tolerance".into(),
            Hint::GiveHeaders => "pass --include DIR".into(),
            Hint::GiveTimeLimit => "pass --time-limit".into(),
            Hint::CompareTokens => "pass --compare tokens".into(),
            Hint::SearchLonger => "--seconds gives more time".into(),
            Hint::KeepGoing => "see --keep-going".into(),
            Hint::Sanitize => "--sanitize may find the line".into(),
            Hint::Validate => "see what `validate` says".into(),
            Hint::Bless => format!("run `{} test --bless`", invocation()),
            Hint::TrustArchive => {
                "pass --trust-archive to agree, or name your own copy with --archive".into()
            }
            Hint::UpdateArchive => "--update-archive looks again".into(),
            Hint::RunGenerator { owner, program, seed } => {
                let seed = seed.map(|seed| format!("--seed {seed}"));
                let words =
                    [generator(owner, program)].into_iter().chain(self.for_programs.clone());
                gen_command(words.chain(seed))
            }
            Hint::DrawShape { problem, shape, seed } => {
                self.gen_with_format(problem, format!("{shape} --seed {seed}"))
            }
            Hint::DrawBuiltIn { problem, shape, ref size, seed, cases } => {
                let size = size.as_ref().map(|size| format!("--size {size}"));
                let cases = (cases > 1).then(|| format!("--cases {cases}"));
                let words = [
                    Some(format!("{problem} {shape}")),
                    size,
                    Some(format!("--seed {seed}")),
                    cases,
                ];
                gen_command(words.into_iter().flatten())
            }
        }
    }

    /// A `gen` command with these words of its `own`, on a problem that may have a format.
    pub fn gen_with_format(&self, problem: Option<&str>, own: String) -> String {
        let flags = self.for_programs.iter().chain(&self.for_formats).cloned();
        gen_command(problem.map(quoted).into_iter().chain([own]).chain(flags))
    }
}

fn gen_command(words: impl Iterator<Item = String>) -> String {
    format!("{} gen {}", invocation(), Vec::from_iter(words).join(" "))
}

/// The words that name a generator to `gen`.
fn generator(owner: &Owner, program: &Path) -> String {
    let file = quoted(program.file_name().unwrap_or_default());
    match owner {
        Owner::User => format!("--generator {}", quoted(program)),
        Owner::Archive(number) => format!("boj{number} {file}"),
        Owner::Folder(folder) => format!("{} {file}", folder_word(folder)),
    }
}

/// A bare name could be a solver's, so it gets `./`.
fn folder_word(folder: &Path) -> String {
    let word = shown(folder);
    let is_bare = Path::new(&word).components().count() == 1 && !word.starts_with(['.', '/']);
    quoted(if is_bare { format!("./{word}") } else { word })
}

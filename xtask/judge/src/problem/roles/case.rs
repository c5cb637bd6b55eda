//! A case before it is made: where its input and its answer will come from.

use super::checker::Checker;
use super::helper::Helper;
use crate::files;
use crate::hint::Hint;
use crate::program::cache::Entry;
use crate::report::{shown, warning};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub input: Input,
    pub trust: Trust,
    /// Without one, the reference answers.
    pub answer: Option<PathBuf>,
    /// Where a group of cases is not checked as the rest of the problem is.
    pub checker: Option<Checker>,
    /// The best points that a checker may give it, if the problem says.
    pub full_score: Option<f64>,
}

#[derive(Clone)]
pub enum Input {
    File(PathBuf),
    /// Copied out of a file of several cases, or made by a package's generator.
    Unpacked {
        origin: String,
        file: PathBuf,
        /// Holds that file and the answer's.
        folder: Arc<Entry>,
    },
    /// Of a problem that reads nothing.
    Empty,
    Drawn(Drawing),
    /// A `singlegen` takes no seed.
    Generated {
        generator: GeneratorProgram,
        seed: Option<u64>,
    },
}

/// An input that is made inside this process.
#[derive(Clone)]
pub struct Drawing {
    /// Where to get it again.
    pub origin: String,
    /// Is given the number of the try, from 0.
    pub draw: Arc<dyn Fn(u64) -> Result<Drawn> + Send + Sync>,
    /// How often it is drawn before the validator's refusals are taken for final.
    pub tries: u64,
    /// It is not worth making once a smaller one was too much for the reference.
    pub is_large: bool,
}

pub struct Drawn {
    pub input: Vec<u8>,
    pub reaches: Vec<Reach>,
}

/// How near one of an input's variables comes to its upper bound.
#[derive(Clone, Serialize, Deserialize)]
pub struct Reach {
    pub name: String,
    pub reached: i64,
    pub bound: i64,
}

impl From<Vec<u8>> for Drawn {
    fn from(input: Vec<u8>) -> Drawn {
        Drawn { input, reaches: Vec::new() }
    }
}

/// What is known of a case before it is checked.
#[derive(Clone, Copy, PartialEq)]
pub enum Trust {
    /// It came with a package, so it needs neither the validator nor a second answer.
    Packaged,
    /// It is meant to be legal. If it was generated and is not, the problem is at fault.
    Usual,
    /// It may be illegal, by design or by chance, and is then passed over.
    Doubtful,
    /// It is doubtful, and a reference that crashes on it is also a sign that it is illegal.
    Guessed,
    /// It is guessed from the validator's bounds, or remembered, and may be harder than any test that the reference
    /// has passed. So the reference must also be quick on it, and agree with any others.
    Extreme,
}

#[derive(Clone)]
pub struct GeneratorProgram {
    pub helper: Arc<Helper>,
    /// Set by [`GeneratorProgram::check_seeds`].
    is_repeatable: Arc<OnceLock<bool>>,
}

/// A generator that prints the same for this many seeds is taken to ignore them.
const EQUAL_SEEDS: u64 = 12;

impl GeneratorProgram {
    pub fn new(helper: Arc<Helper>) -> GeneratorProgram {
        GeneratorProgram { helper, is_repeatable: Arc::default() }
    }

    /// Warns once unless a seed decides its input. A fault of its own is left for when it is used.
    pub fn check_seeds(&self) {
        let output = |seed: u64| self.helper.output(&[seed.to_string().into()], None).ok();
        self.is_repeatable.get_or_init(|| {
            let Some(first) = output(1) else { return true };
            let habit = if output(1).is_some_and(|again| again != first) {
                "prints another input for the same seed"
            } else if (2..=EQUAL_SEEDS).all(|seed| output(seed).as_ref() == Some(&first)) {
                "prints the same input for every seed"
            } else {
                return true;
            };
            warning(&format!(
                "{} {habit}; seed its random numbers with its first argument",
                self.helper
            ));
            false
        });
    }
}

/// A file that looks like a case, and that nothing is judged on.
#[derive(Clone, Serialize)]
pub struct Unused {
    pub file: String,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    NoAnswer,
    Illegal,
    NotACase,
    OfAnotherProgram,
    TooLarge,
    ReferenceFails,
    Disputed,
}

/// The error for an input of ours that is of no use, which is nobody's fault.
#[derive(Debug)]
pub struct Skip(pub Reason);

impl Display for Skip {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "the input is {}", self.0.words())
    }
}

impl std::error::Error for Skip {}

impl Unused {
    pub fn stray(file: PathBuf) -> Unused {
        Unused { file: shown(&file), reason: Reason::NotACase }
    }
}

impl Reason {
    pub fn words(self) -> &'static str {
        match self {
            Reason::NoAnswer => "with no answer, and no reference to give one",
            Reason::Illegal => "not legal by the statement",
            Reason::NotACase => "named like a case, but not part of one",
            Reason::OfAnotherProgram => "named for another program",
            Reason::TooLarge => "too large for the reference",
            Reason::ReferenceFails => "of our own making, on which the reference fails",
            Reason::Disputed => "of our own making, on which the references disagree",
        }
    }
}

impl Case {
    pub fn new(name: String, input: Input) -> Case {
        Case { name, input, trust: Trust::Usual, answer: None, checker: None, full_score: None }
    }

    /// A case that is written out in the file `within`. Its texts are copied to `folder`, under a
    /// `number` that no other case there has.
    pub fn unpacked(
        name: String,
        within: &Path,
        input: &str,
        answer: Option<&str>,
        folder: &Arc<Entry>,
        number: usize,
    ) -> Result<Case> {
        let unpack = |extension: &str, text: &str| {
            let path = folder.path().join(format!("{number}.{extension}"));
            files::write_scratch(&path, text.as_bytes()).map(|()| path)
        };
        let origin = format!("{name} of {}", shown(within));
        let input = Input::Unpacked { origin, file: unpack("in", input)?, folder: folder.clone() };
        let answer = answer.map(|text| unpack("out", text)).transpose()?;
        Ok(Case { answer, ..Case::new(name, input) })
    }

    /// Its input. An error is the problem's fault.
    pub fn bytes(&self) -> Result<Vec<u8>> {
        self.input.bytes().with_context(|| self.fault())
    }

    /// Whether its input is made from a validator's bounds.
    pub fn is_from_bounds(&self) -> bool {
        self.trust == Trust::Extreme && self.input.file().is_none()
    }

    /// How the message starts when making it fails.
    pub fn fault(&self) -> String {
        format!("the problem is at fault on {}", self.name)
    }
}

impl Input {
    pub fn file(&self) -> Option<&PathBuf> {
        match self {
            Input::File(file) | Input::Unpacked { file, .. } => Some(file),
            _ => None,
        }
    }

    pub fn bytes(&self) -> Result<Vec<u8>> {
        Ok(match self {
            Input::File(path) | Input::Unpacked { file: path, .. } => files::read(path)?,
            Input::Empty => Vec::new(),
            Input::Drawn(drawing) => (drawing.draw)(0)?.input,
            Input::Generated { generator, seed } => {
                let arguments = Vec::from_iter(seed.map(|seed| seed.to_string().into()));
                generator.helper.output(&arguments, None)?
            }
        })
    }

    pub fn is_repeatable(&self) -> bool {
        !matches!(self, Input::Generated { generator, .. } if generator.is_repeatable.get() == Some(&false))
    }

    /// Where to get it again.
    pub fn origin(&self) -> String {
        match self {
            Input::Generated { generator, .. } if !self.is_repeatable() => {
                format!("one run of {}", generator.helper)
            }
            Input::File(path) => shown(path),
            Input::Unpacked { origin, .. } => origin.clone(),
            Input::Empty => "the empty input".into(),
            Input::Drawn(drawing) => drawing.origin.clone(),
            Input::Generated { generator: GeneratorProgram { helper, .. }, seed } => {
                Hint::RunGenerator { owner: helper.owner(), program: &helper.path, seed: *seed }
                    .to_string()
            }
        }
    }
}

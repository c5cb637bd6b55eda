//! What the user can do next. The library says only which hint applies. The commands own the flags,
//! so they give each hint its words.

use crate::role::Role;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

#[derive(Debug)]
pub enum Hint<'a> {
    GiveProgram(Role),
    GiveFormat,
    GiveTolerance,
    GiveHeaders,
    GiveTimeLimit,
    CompareTokens,
    SearchLonger,
    KeepGoing,
    Sanitize,
    Validate,
    Bless,
    TrustArchive,
    UpdateArchive,
    /// The command that prints a generator's input again.
    RunGenerator {
        owner: &'a Owner,
        program: &'a Path,
        seed: Option<u64>,
    },
    /// The command that prints an input of a format's or a validator's shape again.
    DrawShape {
        problem: Option<&'a str>,
        shape: &'a str,
        seed: u64,
    },
    /// The command that prints an input of a built-in problem again.
    DrawBuiltIn {
        problem: &'a str,
        shape: &'a str,
        size: Option<String>,
        seed: u64,
        cases: usize,
    },
}

/// Where one of a problem's programs was found.
#[derive(Clone, Debug, Default)]
pub enum Owner {
    Folder(PathBuf),
    /// The archive's problem of this number.
    Archive(u32),
    /// The user has named its file.
    #[default]
    User,
}

type Wording = Box<dyn Fn(&Hint) -> String + Send + Sync>;

static WORDING: OnceLock<Wording> = OnceLock::new();

/// Only the first call counts.
pub fn set_wording(wording: impl Fn(&Hint) -> String + Send + Sync + 'static) {
    WORDING.get_or_init(|| Box::new(wording));
}

impl Display for Hint<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&WORDING.get().map_or_else(|| format!("{self:?}"), |wording| wording(self)))
    }
}

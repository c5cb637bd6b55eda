//! The jobs that a problem's own programs do.

use std::fmt::{self, Display};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Reference,
    Generator,
    Validator,
    Checker,
    Interactor,
}

impl Role {
    /// In a problem's folder, the name of a program in this role starts with this.
    pub fn file_stem(self) -> String {
        match self {
            Role::Reference => "correct".into(),
            _ => self.to_string(),
        }
    }

    /// What such a program must be or do, as words that follow its name.
    pub fn duty(self) -> &'static str {
        match self {
            Role::Reference => "a right solution, for which a slow one of your own will do",
            Role::Generator => "which prints an input for the seed in its first argument",
            Role::Validator => "which reads an input and exits 0 only if it is legal",
            Role::Checker => "which is called as testlib's checkers are",
            Role::Interactor => "which is called as testlib's interactors are",
        }
    }
}

impl Display for Role {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&format!("{self:?}").to_lowercase())
    }
}

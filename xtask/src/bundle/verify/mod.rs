//! Compiles a bundle alone, as a judge would, and traces what the compiler says to the user's files.

mod alone;
mod compiler;
mod editions;
mod if_let;
mod mend;
mod type_names;

use super::boundary::refusal_as_rejection;
use super::product::Bundle;
use anyhow::Result;
use cargo_metadata::diagnostic::DiagnosticLevel;
pub use compiler::UNOPTIMISED;
use compiler::{first_error, offset, Compiler, Diagnosed};
use judge::program::{BuildOptions, Program};
pub use mend::mended;
pub use type_names::check_type_names;

pub struct Compiled {
    pub program: Program,
    pub warnings: usize,
}

impl Bundle {
    /// Compiles it, and refuses code whose meaning its edition would change.
    pub fn compile(&self, options: &BuildOptions) -> Result<Compiled> {
        let compiler = Compiler::new(self, options)?;
        let Diagnosed { said, program } = compiler.build(self.text(), self.edition)?;
        let Some(program) = program else {
            let error = first_error(&said).expect("a failed build has an error");
            let mixed = self.mixed_editions().map_or(String::new(), |mixed| format!("; {mixed}"));
            let labels =
                error.spans.iter().filter(|span| span.is_primary).flat_map(|span| &span.label);
            let notes = labels.chain(error.children.iter().map(|child| &child.message));
            let notes: String = notes.map(|note| format!("\n  {note}")).collect();
            let reason = format!("the bundle does not compile: {}{mixed}{notes}", error.message);
            let refusal = self.source.refusal(offset(error).unwrap_or(0), reason);
            return Err(refusal_as_rejection(refusal));
        };
        editions::check(self, &compiler).map_err(refusal_as_rejection)?;
        let warnings = said.iter().filter(|diagnostic| {
            diagnostic.level == DiagnosticLevel::Warning && !diagnostic.spans.is_empty()
        });
        Ok(Compiled { program, warnings: warnings.count() })
    }
}

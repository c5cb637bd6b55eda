//! From the linked program to the text that a judge is given.

mod hazards;
mod layout;

use super::link::Linked;
use super::syntax::Source;
use anyhow::Result;
pub use layout::Style;

pub fn emit(linked: &Linked, first_line: String, style: Style) -> Result<Source> {
    hazards::check(&linked.source)?;
    let mut source = Source::from(first_line);
    source.append(&layout::lay_out(&linked.source, &linked.libraries, style)?);
    Ok(source)
}

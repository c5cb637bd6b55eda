//! From the linked program to the text that a judge is given.

mod hazards;
mod layout;
mod notices;

use super::link::Linked;
use super::load::Outside;
use anyhow::Result;
use layout::Body;
pub use layout::Style;
use notices::Notices;
use syntax::{Source, Tokens};

pub fn emit(
    linked: &Linked,
    first_line: &str,
    target: Option<&str>,
    style: Style,
) -> Result<Source> {
    let (tokens, mut notices, mut bodies) =
        (Tokens::new(&linked.source)?, Notices::default(), Vec::new());
    hazards::check(&tokens)?;
    for (library, open) in linked.bodies(&tokens) {
        hazards::check_second_copy(&tokens, tokens.inside(open), library.unit)?;
        let code = tokens.list[open].bytes.end..tokens.list[tokens.list[open].last].bytes.start;
        let notice = library
            .unit
            .obstacle
            .is_none()
            .then(|| notices.comment(library.unit.package, linked.source.files(code)));
        bodies.push(Body { open, notice: notice.unwrap_or_default() });
    }
    let mut source = Source::from(first_line);
    target.iter().for_each(|target| source.push(&format!("// For {target} only.\n")));
    linked.outside()?.into_iter().for_each(|outside| source.push(&demand(outside)));
    source.append(&layout::lay_out(&tokens, &bodies, style));
    Ok(source)
}

fn demand(Outside { name, version, features, .. }: &Outside) -> String {
    let features =
        if features.is_empty() { String::new() } else { format!(" ({})", features.join(", ")) };
    format!("// Needs from the judge: {name} {version}{features}.\n")
}

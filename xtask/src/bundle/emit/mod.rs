//! From the linked program to the text that a judge is given.

mod hazards;
mod layout;
mod notices;

use super::link::{Library, Linked};
use super::load::Outside;
use anyhow::Result;
use layout::Body;
pub use layout::Style;
use notices::Notices;
use syntax::{Source, Tokens};

/// `heading` is whole lines of comment, to go first.
pub fn emit(linked: &Linked, heading: &str, style: Style) -> Result<Source> {
    let tokens = Tokens::new(&linked.source)?;
    let (mut notices, mut bodies) = (Notices::default(), Vec::new());
    hazards::check(&tokens)?;
    for (Library { unit, .. }, open) in linked.bodies(&tokens) {
        hazards::check_second_copy(&tokens, tokens.inside(open), unit)?;
        let code = tokens.list[open].bytes.end..tokens.start(tokens.list[open].last);
        let mut notice = String::new();
        if unit.obstacle.is_none() {
            notice = notices.comment(unit.package, linked.source.files(code));
        }
        bodies.push(Body { open, notice });
    }
    let mut source = Source::from(heading);
    linked.outside()?.into_iter().for_each(|outside| source.push(&demand(outside)));
    source.append(&layout::lay_out(&tokens, &bodies, style));
    Ok(source)
}

fn demand(Outside { name, version, features, .. }: &Outside) -> String {
    let features =
        if features.is_empty() { String::new() } else { format!(" ({})", features.join(", ")) };
    format!("// Needs from the judge: {name} {version}{features}.\n")
}

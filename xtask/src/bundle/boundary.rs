//! The passes know nothing of the judge crate. This file runs their tools through it, and turns
//! their refusals into its rejections.

use super::load::Tools;
use crate::cargo::Selection;
use anyhow::{Error, Result};
use cargo_metadata::Message;
use judge::program::tool_text;
use judge::report::{shown, Rejection};
use std::process::Command;
use syntax::Refusal;

impl Tools for Selection {
    fn cargo_tree(&self, arguments: &[&str]) -> Result<String> {
        tool_text(self.cargo(&["tree"]).args(arguments))
    }

    fn cargo_check(&self, arguments: &[&str]) -> Result<Vec<Message>> {
        self.compile(&[&["check"], arguments].concat(), None)
    }

    fn rustc(&self, arguments: &[&str]) -> Result<String> {
        tool_text(Command::new("rustc").args(arguments))
    }
}

/// Any other error is returned as it is.
pub fn refusal_as_rejection(error: Error) -> Error {
    let Some(Refusal { origin, reason }) = error.downcast_ref() else { return error };
    let place = origin.as_ref().map(|origin| format!("{}:{}: ", shown(&origin.file), origin.line));
    Rejection(place.unwrap_or_default() + reason).into()
}

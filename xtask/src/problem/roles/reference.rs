//! A right output for a legal input.

use super::helper::Helper;
use crate::files;
use crate::models::{Grid, Model, Parser};
use anyhow::Result;
use std::fmt::{self, Display};
use std::path::Path;
use std::sync::Arc;

pub enum Reference {
    Model(&'static Model),
    Program(Arc<Helper>),
}

impl Reference {
    pub fn helper(&self) -> Option<&Helper> {
        match self {
            Reference::Model(_) => None,
            Reference::Program(helper) => Some(helper),
        }
    }

    pub fn answer(&self, input: &Path) -> Result<Vec<u8>> {
        match self {
            Reference::Model(model) => {
                let text = files::read(input)?;
                let grids: Vec<Grid> = Parser::new(model, &text[..]).collect::<Result<_>>()?;
                Ok(model.output(&grids).into())
            }
            Reference::Program(helper) => helper.output(&[], Some(input)),
        }
    }
}

impl Display for Reference {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Reference::Model(model) => write!(out, "the built-in reference of {}", model.name),
            Reference::Program(helper) => helper.fmt(out),
        }
    }
}

//! A format as a source: it adds inputs, may be the validator, and guides shrinking.

use crate::files;
use crate::format::draft::{Detail, Draft};
use crate::format::Format;
use crate::hint::Hint;
use crate::problem::definition::Problem;
use crate::problem::parts::Parts;
use crate::problem::roles::{Case, DescribeOrigin, FormatGenerator, Trust};
use crate::report::shown;
use anyhow::{Context, Result};
use std::path::Path;
use std::sync::Arc;

pub const FILE: &str = "format.txt";

/// A format that was guessed from a problem's stored inputs.
pub struct Drafted {
    pub text: String,
    pub parts: Parts,
}

/// The format that the user has `given`, or else the one in the folder of `problem`.
pub fn written(given: Option<&str>, problem: &Parts) -> Result<Parts> {
    let name = problem.word();
    let file = problem.home.as_ref().map(|home| home.path().join(FILE));
    let format = match (given, file.filter(|file| file.is_file()).as_deref().map(read)) {
        (Some(given), _) => read_or_parse(given)?,
        (None, Some(Ok(format))) => format,
        // A folder may have had notes of that name, so only a command that needs it fails.
        (None, Some(Err(mistake))) => {
            return Ok(Parts { format: Some(Err(format!("{mistake:#}"))), ..Parts::default() })
        }
        (None, None) => return Ok(Parts::default()),
    };
    let origin = move |shape: &str, seed| {
        Hint::DrawShape { problem: name.as_deref(), shape, seed }.to_string()
    };
    Ok(parts(format, Trust::Doubtful, Box::new(origin)))
}

pub fn drafted(problem: &Problem) -> Result<Drafted> {
    // Input that is bad on purpose has no answer.
    let is_sample = |case: &&Case| case.answer.is_some() || case.trust != Trust::Doubtful;
    let samples = problem.stored().iter().filter(is_sample);
    let inputs = samples.map(|case| Ok(files::tidy(&case.bytes()?))).collect::<Result<Vec<_>>>()?;
    let text = Draft::new(&inputs)?.text(Detail::Ranges);
    let origin = |shape: &str, seed| format!("the drafted format, as `{shape}` with seed {seed}");
    let mut parts = parts(Format::parse(&text)?, Trust::Guessed, Box::new(origin));
    if problem.validator().is_some() {
        // Its ranges are only those of the samples, and would hold shrinking back.
        parts.format = None;
    }
    Ok(Drafted { text, parts })
}

fn parts(format: Format, trust: Trust, origin: DescribeOrigin) -> Parts {
    let format = Arc::new(format);
    Parts {
        input_sources: vec![Box::new(FormatGenerator { format: format.clone(), trust, origin })],
        validator: Some(Box::new(format.clone())),
        format: Some(Ok(format)),
        ..Parts::default()
    }
}

fn read(path: &Path) -> Result<Format> {
    let text = String::from_utf8(files::read_tidy(path)?)
        .with_context(|| format!("{} is not saved as UTF-8", shown(path)))?;
    Format::parse(&text).with_context(|| format!("in {}", shown(path)))
}

/// `given` is a file's path, or the format itself.
fn read_or_parse(given: &str) -> Result<Format> {
    let is_text = given.contains([';', '\n', '<', '≤', '[']) || given.contains(" matches ");
    if Path::new(given).is_file() || !is_text {
        return read(Path::new(given));
    }
    Format::parse(given)
}

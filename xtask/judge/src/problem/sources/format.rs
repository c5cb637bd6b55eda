//! A format as a source: it adds inputs, may be the validator, and guides shrinking.

use crate::files;
use crate::format::draft::{Detail, Draft};
use crate::format::{Format, Shape};
use crate::hint::Hint;
use crate::parallel;
use crate::problem::definition::Problem;
use crate::problem::parts::Parts;
use crate::problem::roles::{Case, DescribeOrigin, FormatGenerator, Trust};
use crate::program::{scratch_folder, Fault, Limits};
use crate::report::shown;
use anyhow::{Context, Result};
use std::path::Path;
use std::sync::Arc;

pub const FILE: &str = "format.txt";
/// Samples are tiny, and nearly every statement allows sizes up to this.
const USUAL_SIZE: i128 = 50;
/// The reference is tried on a guess's inputs for these seeds.
const TRIAL_SEEDS: [u64; 8] = [1, 2, 3, 4, 5, 6, 7, 8];
/// A run that takes longer tells nothing, as a brute force may just be slow.
const TRIAL_LIMITS: Limits = Limits::new(0.5, 2048);

/// A format that was guessed from a problem's stored inputs.
pub struct Drafted {
    pub text: String,
    pub parts: Parts,
}

struct Guess {
    text: String,
    format: Format,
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
    Ok(parts(format, None, Trust::Doubtful, Box::new(origin)))
}

/// The loosest guess whose inputs the reference mostly survives, or else the strictest.
pub fn drafted(problem: &Problem) -> Result<Drafted> {
    // Input that is bad on purpose has no answer.
    let is_sample = |case: &&Case| case.answer.is_some() || case.trust != Trust::Doubtful;
    let samples = problem.stored().iter().filter(is_sample);
    let inputs = samples.map(|case| Ok(files::tidy(&case.bytes()?))).collect::<Result<Vec<_>>>()?;
    let mut draft = Draft::new(&inputs)?;
    draft.least_size_bound = USUAL_SIZE;
    let mut guess =
        Guess { text: draft.text(Detail::Ranges), format: draft.format(Detail::Ranges)? };
    let (mut strictest, mut is_settled) = (None, false);
    for detail in [Detail::Likely, Detail::Strictest] {
        // A stricter guess can contradict itself, where a rule is obeyed only by chance.
        let can_draw = |format: &Format| format.draw(Shape::Random, 1).is_ok();
        let text = draft.text(detail);
        let Some(format) =
            Format::parse(&text).ok().filter(|format| text != guess.text && can_draw(format))
        else {
            continue;
        };
        is_settled = is_settled || !crashes_on_most(problem, &guess.format)?;
        match is_settled {
            true => strictest = Some(Guess { text, format }),
            false => guess = Guess { text, format },
        }
    }
    let Guess { mut text, format } = guess;
    if let Some(strictest) = &strictest {
        let added = strictest.text.lines().filter(|&rule| !text.lines().any(|line| line == rule));
        text += &format!("# the first inputs also obey: {}\n", Vec::from_iter(added).join("; "));
    }
    let origin = |shape: &str, seed| format!("the drafted format, as `{shape}` with seed {seed}");
    let mut parts =
        parts(format, strictest.map(|guess| guess.format), Trust::Guessed, Box::new(origin));
    if problem.validator().is_some() {
        // Its ranges are only those of the samples, and would hold shrinking back.
        (parts.format, parts.strictest) = (None, None);
    }
    Ok(Drafted { text, parts })
}

/// A reference that crashes on an input is a witness that the input is illegal.
fn crashes_on_most(problem: &Problem, format: &Format) -> Result<bool> {
    let witness = problem.reference_program().filter(|_| !problem.checker().is_interactive());
    let Some(reference) = witness else { return Ok(false) };
    let (program, folder) = (reference.program()?, scratch_folder()?);
    let crashes = parallel::map(&TRIAL_SEEDS, |place, &seed| {
        let Ok(drawn) = format.draw(Shape::Random, seed) else { return Ok(false) };
        let file = folder.path().join(place.to_string());
        files::write_scratch(&file, &drawn.input)?;
        let run = program.run_with_files(&file, &problem.files(), true, TRIAL_LIMITS)?.run;
        Ok(run.failure() == Some(Fault::RuntimeError))
    })?;
    Ok(2 * crashes.iter().filter(|&&has_crashed| has_crashed).count() >= TRIAL_SEEDS.len())
}

fn parts(format: Format, strictest: Option<Format>, trust: Trust, origin: DescribeOrigin) -> Parts {
    let (format, strictest) = (Arc::new(format), strictest.map(Arc::new));
    Parts {
        input_sources: vec![Box::new(FormatGenerator {
            format: format.clone(),
            strictest: strictest.clone(),
            trust,
            origin,
        })],
        validator: Some(Box::new(format.clone())),
        format: Some(Ok(format)),
        strictest,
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

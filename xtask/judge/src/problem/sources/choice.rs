//! Says which source's part wins. The order is: the user's flags, other data that the user names,
//! the problem's own files, a built-in model, the archive, and last a format. A format and a testlib
//! validator also add inputs to those of any generator.
//!
//! Cases are an exception, as the archive's are added to the problem's own.

use super::format;
use super::overrides::Overrides;
use crate::problem::definition::{Problem, DEFAULT_LIMITS};
use crate::problem::parts::Parts;
use crate::problem::roles::{Borrowed, Case, Helper, Setup, StandIn, Trust};
use anyhow::Result;
use std::sync::Arc;

#[derive(Default)]
pub struct Sources {
    pub flags: Overrides,
    pub data: Option<Data>,
    /// What the problem's own files give, such as its folder or a solver's testdata.
    pub own: Parts,
    pub model: Option<Parts>,
    pub archive: Option<Parts>,
}

/// Cases in place of the problem's stored and generated ones.
pub enum Data {
    OneCase(Case),
    /// A folder or a package, which uses the problem's reference and validator if it has none.
    Borrowing(Parts),
    /// A folder or a package that must bring its own answers.
    Standalone(Parts),
}

impl Sources {
    pub fn choose(self, setup: &Setup) -> Result<Problem> {
        let Sources { flags, data, own: mut parts, model, archive } = self;
        let draws_inputs = data.is_none();
        let has_model = model.is_some();
        // The steps are not in the order of rank: the model, the archive and the format fill gaps,
        // while the data and the flags override. The first two leave `stored` set even when it
        // has no cases, so after them `Parts::or` takes no cases from another source.
        if let Some(model) = model {
            parts = with_model(parts, model);
        }
        if let Some(archive) = archive {
            parts = with_archive(parts, archive);
        }
        if let Some(data) = data {
            parts = with_data(parts, data);
        }
        let setup = setup.at_least(parts.limits.unwrap_or(DEFAULT_LIMITS).seconds);
        parts = flags.before(parts, &setup)?;
        if draws_inputs {
            let format = format::written(flags.format.as_deref(), &parts)?;
            parts = parts.or(format);
            let validator = parts.validator.as_ref().and_then(|validator| validator.lone_program());
            let has_shapes = parts.format.is_some() || has_model;
            let stand_in =
                validator.and_then(|program| StandIn::of(program, parts.word(), has_shapes));
            parts.input_sources.extend(stand_in.map(|stand_in| Box::new(stand_in) as _));
        }
        Ok(Problem::new(parts))
    }
}

/// The model's generator wins over the problem's own, whose suite is added to the stored cases.
fn with_model(mut own: Parts, model: Parts) -> Parts {
    let added = own.generator.take().map(|generator| generator.suite());
    own.cases_mut().extend(added.unwrap_or_default());
    own.or(model)
}

/// Takes each program that `own` lacks and this machine can build, and each case that is new.
fn with_archive(mut own: Parts, archive: Parts) -> Parts {
    let are_usable = |helpers: Vec<&Helper>| helpers.into_iter().all(Helper::is_usable);
    if own.validator.is_none() {
        // The archive's validator must not disqualify what the user wrote without it.
        own.cases_mut().iter_mut().for_each(|case| case.trust = Trust::Usual);
    }
    let inputs: Vec<Vec<u8>> = own.cases().iter().filter_map(|case| case.bytes().ok()).collect();
    let is_new = |case: &&Case| !case.bytes().is_ok_and(|input| inputs.contains(&input));
    let renamed = |case: &Case| Case { name: format!("archive/{}", case.name), ..case.clone() };
    own.cases_mut().extend(archive.cases().iter().filter(is_new).map(renamed));
    let mut validator = archive.validator.filter(|validator| are_usable(validator.helpers()));
    if own.generator.is_some() {
        validator = validator.map(|validator| Box::new(Borrowed(validator)) as _);
    }
    own.or(Parts {
        validator,
        second_opinions: archive.second_opinions,
        generator: archive.generator.filter(|generator| are_usable(generator.helpers())),
        reference: archive
            .reference
            .filter(|reference| reference.helper().map(Arc::as_ref).is_none_or(Helper::is_usable)),
        checker: Some(archive.checker)
            .filter(|checker| are_usable(checker.helpers()))
            .unwrap_or_default(),
        ..Parts::default()
    })
}

/// The problem keeps its name, and is compared as before unless the data says otherwise.
fn with_data(problem: Parts, data: Data) -> Parts {
    let problem = Parts { generator: None, ..problem };
    let (data, problem) = match data {
        Data::OneCase(case) => return Parts { stored: Some(vec![case].into()), ..problem },
        Data::Borrowing(data) => (data, problem),
        Data::Standalone(data) => (data, Parts { reference: None, validator: None, ..problem }),
    };
    Parts { name: None, ..data }.or(Parts { jury: None, ..problem })
}

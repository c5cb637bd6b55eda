//! The parts of a problem that the user names on the command line.

use crate::problem::parts::Parts;
use crate::problem::roles::{
    Checker, Comparison, GeneratorProgram, GeneratorPrograms, Helper, Protocol, Rule, Setup, Trust,
};
use crate::program::NamedFiles;
use crate::report::{shown, warning};
use crate::role::Role;
use anyhow::{ensure, Result};
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Overrides {
    pub reference: Option<PathBuf>,
    pub generators: Vec<PathBuf>,
    pub validator: Option<PathBuf>,
    /// A file, or the text itself.
    pub format: Option<String>,
    pub checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    pub tolerance: Option<f64>,
    pub rule: Option<Rule>,
    pub files: Option<NamedFiles>,
}

impl Overrides {
    /// Whether a problem can be made of them that needs no cases.
    pub fn give_inputs(&self) -> bool {
        self.format.is_some() || self.validator.is_some() || !self.generators.is_empty()
    }

    /// These parts, and for the rest those of `others`.
    pub(super) fn before(&self, mut others: Parts, setup: &Setup) -> Result<Parts> {
        let helper = |role, path: &PathBuf| {
            ensure!(path.exists(), "cannot find the {role} {}", shown(path));
            Ok(setup.helper(role, path, None))
        };
        let named =
            |role, path: &Option<PathBuf>| path.as_ref().map(|path| helper(role, path)).transpose();
        let generator = |path| Ok(GeneratorProgram::new(helper(Role::Generator, path)?));
        let seeded = self.generators.iter().map(generator).collect::<Result<_>>()?;
        let parts = Parts {
            reference: named(Role::Reference, &self.reference)?.map(|helper| Box::new(helper) as _),
            validator: named(Role::Validator, &self.validator)?.map(|helper| Box::new(helper) as _),
            generator: GeneratorPrograms { seeded, fixed: Vec::new() }.unless_empty(),
            rule: self.rule,
            files: self.files.clone(),
            ..Parts::default()
        };
        if parts.reference.is_some() || parts.validator.is_some() {
            // A package vouches for its cases only to its own programs.
            let packaged =
                others.cases_mut().iter_mut().filter(|case| case.trust == Trust::Packaged);
            packaged.for_each(|case| case.trust = Trust::Usual);
        }
        let checker = named(Role::Checker, &self.checker)?;
        self.replace_checkers(&mut others, checker, named(Role::Interactor, &self.interactor)?)?;
        let parts = parts.or(others);
        ensure!(
            !parts.checker.is_interactive() || parts.files.iter().all(NamedFiles::are_standard),
            "an interactive problem has no named files: the program talks on its standard streams"
        );
        Ok(parts)
    }

    /// Replaces the problem's checker, and each that a group of its cases has.
    fn replace_checkers(
        &self,
        parts: &mut Parts,
        checker: Option<Arc<Helper>>,
        interactor: Option<Arc<Helper>>,
    ) -> Result<()> {
        let cases = parts.stored.iter_mut().flat_map(|stored| &mut stored.cases);
        let mut tolerance: f64 = 0.0;
        for old in cases.filter_map(|case| case.checker.as_mut()).chain([&mut parts.checker]) {
            *old = self.checker_for(old, checker.as_ref())?;
            if let Some(interactor) = &interactor {
                let is_chosen = !old.is_default() || self.rule.is_some();
                *old = Checker::interactive(interactor.clone(), is_chosen.then_some(&*old));
            }
            if let Checker::Compare(comparison) = old {
                tolerance = tolerance.max(comparison.largest_tolerance());
            }
        }
        if tolerance >= 1.0 {
            warning(&format!("a tolerance of {tolerance} accepts numbers that are far off; a millionth is written 1e-6"));
        }
        Ok(())
    }

    fn checker_for(&self, old: &Checker, new: Option<&Arc<Helper>>) -> Result<Checker> {
        let comparison = match (old, new) {
            (_, None) if self.tolerance.is_none() && self.rule.is_none() => return Ok(old.clone()),
            (Checker::Interactive { interactor, .. }, _) => {
                let (helper, is_testlib) =
                    (&interactor.helper, matches!(interactor.protocol, Protocol::Testlib));
                ensure!(is_testlib, "{helper} judges this interactive problem alone, so no checker, comparison or tolerance applies");
                let checker = self.checker_for(&Checker::default(), new)?;
                return Ok(Checker::interactive(helper.clone(), Some(&checker)));
            }
            (_, Some(new)) => return Ok(Checker::testlib(new.clone())),
            (Checker::Compare(comparison), _) => *comparison,
            _ => Comparison::default(),
        };
        let comparison = self.rule.map_or(comparison, |rule| comparison.under(rule));
        Ok(Checker::Compare(
            self.tolerance.map_or(comparison, |error| comparison.with_tolerance(error)),
        ))
    }
}

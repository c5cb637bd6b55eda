//! `cargo xtask bundle`

use crate::answers::{self, Candidate};
use crate::bundle::{is_bundle, retry_unpruned, Bundle, Options, Style};
use crate::destination::Destination;
use crate::judges::{Judge, USUAL_MAX_BYTES};
use crate::problems::{self, placeholder, Archive};
use crate::workspace::{Solver, Workspace};
use anyhow::{bail, ensure, Context, Error, Result};
use judge::problem::{boj, Preparer, Purpose, Suite};
use judge::report::{self, count, note, shown, Rejection, Status};
use judge::{files, parallel};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// Packages, binaries, or the source files of binaries or examples [default: every solver]
    #[arg(value_name = "PACKAGE")]
    packages: Vec<String>,
    /// Bundle an example, as `cargo run --example` would run it; may be repeated
    #[arg(long = "example", value_name = "NAME")]
    examples: Vec<String>,
    /// The folder to write to [default: target/bundle]
    #[arg(long, value_name = "DIR", conflicts_with = "stdout")]
    out: Option<PathBuf>,
    /// Print one bundle, and nothing else, on standard output
    #[arg(long)]
    stdout: bool,
    /// Bundle from another workspace or package
    #[arg(long, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
    /// Drop comments and needless blanks, even if the bundle fits the limit with them
    #[arg(long)]
    minify: bool,
    /// Keep the library code that the solver cannot reach
    #[arg(long)]
    no_prune: bool,
    /// The compiler to verify with [default: rustc]
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
    /// Neither compile nor run the bundle
    #[arg(long, conflicts_with = "rustc")]
    no_verify: bool,
    /// Minify a larger bundle, and fail it if it is still larger [default: the limit of --judge, or BOJ's for a bojN solver, or else 65536]
    #[arg(long, value_name = "N")]
    max_bytes: Option<usize>,
    /// Take a bojN solver's checker from this archive, if it is on disk [default: $BOJ_ARCHIVE]
    #[arg(long, value_name = "SOURCE")]
    archive: Option<String>,
    #[command(flatten)]
    destination: Destination,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::holding(&arguments.packages, arguments.manifest_path.as_deref())?;
    let solvers = match &arguments.examples[..] {
        [] => workspace.solvers(&arguments.packages)?,
        names => names
            .iter()
            .map(|name| workspace.example(name, &arguments.packages))
            .collect::<Result<_>>()?,
    };
    let names: Vec<&str> = solvers.iter().map(Solver::name).collect();
    ensure!(
        !arguments.stdout || names.len() == 1,
        "--stdout takes one package; name one of: {}",
        names.join(", ")
    );
    refuse_namesakes(&solvers)?;
    let bundles = parallel::map(&solvers, |_, solver| {
        Ok(check(&workspace, solver, arguments.options(solver), arguments))
    })?;
    let mut failures = Vec::new();
    for (solver, checked) in solvers.iter().zip(bundles) {
        let file = arguments.file(&workspace, solver);
        let written = checked.and_then(|checked| write(solver.name(), &checked, file.as_deref()));
        failures.extend(written.err().map(|error| naming_old_bundle(error, file.as_deref())));
    }
    // The last error decides the exit code, and a job that could not be done outweighs a rejection.
    failures.sort_by_key(|error| !error.is::<Rejection>());
    let last = failures.pop();
    failures.iter().for_each(report::error);
    last.map_or(Ok(Status::Passed), Err)
}

impl Arguments {
    /// The judge that the user has named, or else BOJ for a solver that is named for its problem.
    fn judge(&self, solver: &Solver) -> Option<Judge> {
        let is_for_boj = [solver.name(), &solver.package.name]
            .into_iter()
            .any(|name| boj::in_name(name).is_some());
        self.destination.judge.or(is_for_boj.then_some(Judge::Boj))
    }

    fn options(&self, solver: &Solver) -> Options {
        let judge = self.judge(solver);
        Options {
            prune: !self.no_prune,
            style: if self.minify { Style::Minified } else { Style::AsWritten },
            max_bytes: self.max_bytes.or(judge.map(Judge::max_bytes)).unwrap_or(USUAL_MAX_BYTES),
        }
    }

    /// Where the solver's bundle goes, unless that is standard output.
    fn file(&self, workspace: &Workspace, solver: &Solver) -> Option<PathBuf> {
        let folder = self.out.clone().unwrap_or_else(|| workspace.target().join("bundle"));
        (!self.stdout).then(|| folder.join(format!("{}.rs", solver.name())))
    }
}

/// A user who overlooks the failure would paste the bundle of an earlier run.
fn naming_old_bundle(error: Error, file: Option<&Path>) -> Error {
    match file.filter(|file| file.is_file() && files::read(file).is_ok_and(|text| is_bundle(&text)))
    {
        Some(file) => error.context(format!("{} is old, since bundling failed", shown(file))),
        None => error,
    }
}

/// A bundle's file is named for its binary, so the second would replace the first.
fn refuse_namesakes(solvers: &[Solver]) -> Result<()> {
    for solver in solvers {
        let is_namesake =
            |other: &&Solver| other.name() == solver.name() && other.binary != solver.binary;
        if let Some(other) = solvers.iter().find(is_namesake) {
            bail!(
                "{} and {} would both be written as {}.rs; bundle one at a time",
                solver.source(),
                other.source(),
                solver.name()
            );
        }
    }
    Ok(())
}

struct Checked {
    bundle: Bundle,
    /// Its size, and whether it was minified, in words.
    size: String,
    /// What was verified, in words.
    verified: String,
}

fn check(
    workspace: &Workspace,
    solver: &Solver,
    options: Options,
    arguments: &Arguments,
) -> Result<Checked> {
    let bundle = arguments.destination.bundle(workspace, solver, options)?;
    let (name, size, most) = (solver.name(), bundle.text().len(), options.max_bytes);
    ensure!(
        size <= most,
        Rejection(format!(
            "{name} is {size} bytes even when minified, over the limit of {most}; \
            if your judge takes more, pass --judge or --max-bytes"
        ))
    );
    let size = match (options.style, bundle.style) {
        (_, Style::AsWritten) => format!("{size} bytes"),
        (Style::Minified, _) => format!("{size} bytes, minified"),
        (Style::AsWritten, _) => format!("{size} bytes, minified to fit the limit of {most}"),
    };
    if arguments.no_verify {
        return Ok(Checked { bundle, size, verified: "not verified".into() });
    }
    let rustc = arguments.rustc.as_deref();
    let is_on_boj = matches!(arguments.judge(solver), Some(Judge::Boj));
    let mut candidate = match Candidate::new(&bundle, rustc, is_on_boj) {
        Err(error) if options.prune => {
            let whole = Options { prune: false, ..options };
            retry_unpruned(error, || {
                let bundle = arguments.destination.bundle(workspace, solver, whole)?;
                Candidate::new(&bundle, rustc, is_on_boj).map(drop)
            })?;
            return check(workspace, solver, whole, arguments);
        }
        candidate => candidate?,
    };
    let archive = Archive { named: arguments.archive.clone(), ..Archive::default() };
    let problem = problems::stored(workspace, solver, None, &archive)?;
    let preparer = Preparer::new(&problem, Purpose::Regression);
    preparer
        .build_helpers()
        .context("cannot verify the bundle; --no-verify writes it unchecked")?;
    let suite = Suite::of_cases(&preparer, problem.stored())?;
    for test in &suite.tests {
        if let Some(fault) =
            candidate.check(|program, limits| answers::fault(program, test, limits))?
        {
            let fault = placeholder::explained(&problem, &test.name, fault);
            bail!(Rejection(format!("{}: the bundle gets {fault}", test.origin)));
        }
    }
    let warnings = count(candidate.warnings, "warning");
    let mut verified = format!("compiles as edition {} with {warnings}", bundle.edition);
    if !suite.tests.is_empty() {
        verified += &format!(", right on {}", count(suite.tests.len(), "case"));
    }
    Ok(Checked { bundle, size, verified })
}

fn write(name: &str, checked: &Checked, file: Option<&Path>) -> Result<()> {
    let Checked { bundle, size, verified } = checked;
    if let Some(mixed) = bundle.mixed_editions() {
        report::warning(&mixed);
    }
    match file {
        Some(file) => files::replace_own(file, bundle.text().as_bytes(), is_bundle)?,
        None => report::print(bundle.text())?,
    }
    note!("{name}: {}, {size}, {verified}", file.map_or("standard output".into(), shown));
    Ok(())
}

//! `cargo xtask new`

use crate::problems::{placeholder, Archive};
use crate::workspace::Workspace;
use anyhow::{ensure, Context, Result};
use judge::files;
use judge::problem::sources::folder;
use judge::problem::{boj, Prepared, Preparer, Problem, Purpose, Setup};
use judge::program::{scratch_folder, Limits};
use judge::report::{invocation, quoted, say, shown, Status};
use std::path::Path;

const LONGEST_SAMPLE: usize = 100_000;
const PLACEHOLDER_LIMITS: Limits = Limits::new(1.0, 256);

/// Names that Rust, Cargo's target folder or Windows keeps for itself.
const RESERVED: &str = "alloc core proc_macro std test gen build deps examples incremental bundle \
    aux con nul prn com1 com2 com3 com4 com5 com6 com7 com8 com9 lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9";

#[derive(clap::Args)]
pub struct Arguments {
    /// The new solver's name, such as boj2178
    name: String,
    /// Take the limits and samples of bojN from this checkout or git URL of testcase.ac's archive
    /// [without a value: $BOJ_ARCHIVE, or else GitHub's]
    #[arg(long, value_name = "SOURCE")]
    archive: Option<Option<String>>,
    /// Agree to download the default archive's programs and run them with your rights
    #[arg(long, requires = "archive")]
    trust_archive: bool,
}

struct Sample {
    name: String,
    input: Vec<u8>,
    answer: Vec<u8>,
}

pub fn run(Arguments { name, archive, trust_archive }: &Arguments) -> Result<Status> {
    let workspace = Workspace::load(None)?;
    let [package, testdata] =
        ["crates", "testdata"].map(|folder| workspace.root().join(folder).join(name));
    check_name(name, &workspace)?;
    for folder in [&package, &testdata] {
        let is_free = folder.symlink_metadata().is_err();
        ensure!(is_free, "{} exists; choose another name", shown(folder));
    }
    let archive =
        archive.clone().map(|named| Archive { named, is_trusted: *trust_archive, updates: false });
    let real = archive.as_ref().map(|archive| from_archive(name, archive)).transpose()?;
    let limits = real.as_ref().map_or(PLACEHOLDER_LIMITS, Problem::limits);
    let mut samples = real.as_ref().map_or(Ok(Vec::new()), samples_of)?;
    if samples.is_empty() {
        let (name, input, answer) = (placeholder::NAME, placeholder::INPUT, placeholder::ANSWER);
        samples.push(Sample { name: name.into(), input: input.into(), answer: answer.into() });
    }

    let filled = |template: &str| {
        let text = template.replace("\r\n", "\n").replace("SECONDS", &limits.seconds.to_string());
        text.replace("MEGABYTES", &limits.megabytes.to_string()).replace("NAME", name).into_bytes()
    };
    let mut contents = vec![
        (package.join("src/main.rs"), filled(include_str!("../../templates/main.rs.template"))),
        (package.join("Cargo.toml"), filled(include_str!("../../templates/Cargo.toml.template"))),
    ];
    for Sample { name, input, answer } in &samples {
        let snapshot = crate::snapshot::first_snapshot(answer);
        contents.push((testdata.join(format!("{name}.in")), input.clone()));
        contents.push((testdata.join(format!("{name}.out")), answer.clone()));
        contents.push((testdata.join(format!("snapshots/{name}.snap")), snapshot.into()));
    }
    for (path, text) in contents {
        files::create(&path, &text)?;
        say!("created {}", shown(&path));
    }
    // Asking Cargo about the workspace again enters the package in the lock file.
    Workspace::load(None)?;
    match archive {
        Some(archive) => {
            if samples[0].input == placeholder::INPUT.as_bytes() {
                say!("the archive has no short case with an answer, so sample.in is a placeholder maze");
            }
            let flag = archive.named.map(|source| format!(" --archive {}", quoted(source)));
            let command = format!("{} judge {name}{}", invocation(), flag.unwrap_or_default());
            say!("main.rs solves a maze for now; once it is yours, run: {command}");
        }
        None => advise(name, &testdata)?,
    }
    Ok(Status::Passed)
}

fn advise(name: &str, testdata: &Path) -> Result<()> {
    say!("try it: cargo run -p {name} {}", shown(&testdata.join("sample.in")));
    say!(
        "next, for judge, stress, gen and bench, add to {}:\n  \
         format.txt     the input's lines and the statement's bounds, as in: n; a[n]; 1 <= n, a <= 100\n  \
         correct.py     the reference: a plain, right solution, in any language\n\
         where a format cannot say it, add a generator.py and a validator.py",
        shown(testdata)
    );
    if boj::in_name(name).is_some() {
        say!("what you leave out can come from testcase.ac's archive");
    }
    Ok(())
}

fn from_archive(name: &str, archive: &Archive) -> Result<Problem> {
    let number = boj::in_name(name).context("--archive needs a name such as boj1600")?;
    folder::open_archived(&archive.folder(number)?, number, &Setup::default()).map(Problem::new)
}

/// The stored cases that have an answer, or else one short case that the reference answers.
fn samples_of(problem: &Problem) -> Result<Vec<Sample>> {
    let sample = |name: &str, input: Vec<u8>, answer: &Path| {
        // The answer ends as a solver would print it.
        let answer = [files::tidy(&files::read(answer)?).trim_ascii_end(), b"\n"].concat();
        anyhow::Ok(Sample { name: name.into(), input, answer })
    };
    let answered = problem.stored().iter().filter_map(|case| Some((case, case.answer.as_ref()?)));
    let samples = answered.map(|(case, answer)| sample(&case.name, case.bytes()?, answer));
    let samples: Vec<Sample> = samples.collect::<Result<_>>()?;
    if !samples.is_empty() {
        return Ok(samples);
    }
    let (folder, preparer) = (scratch_folder()?, Preparer::new(problem, Purpose::Verdict));
    for case in problem.stored().iter().cloned().chain(problem.generator().draw(1, 0)) {
        if let Ok(Prepared::Ready(test)) = preparer.prepare(&case, &folder.path().join("case")) {
            let input = files::read(&test.input)?;
            if input.len() <= LONGEST_SAMPLE {
                return Ok(vec![sample("from-the-archive", input, &test.answer)?]);
            }
        }
    }
    Ok(Vec::new())
}

fn check_name(name: &str, workspace: &Workspace) -> Result<()> {
    let is_allowed = |letter| matches!(letter, 'a'..='z' | '0'..='9' | '-' | '_');
    let starts_well = name.starts_with(|first: char| first.is_ascii_lowercase());
    ensure!(
        starts_well && name.chars().all(is_allowed) && name.len() <= 64,
        "{name:?} is no name: use up to 64 of a-z, 0-9, - and _, starting with a letter"
    );
    let identifier = name.replace('-', "_");
    let is_reserved = syn::parse_str::<syn::Ident>(&identifier).is_err()
        || RESERVED.split(' ').any(|reserved| reserved == identifier);
    ensure!(!is_reserved, "{name:?} is reserved; choose another name");
    let packages = &workspace.metadata.packages;
    let is_taken = packages.iter().any(|package| package.name.replace('-', "_") == identifier);
    ensure!(
        !is_taken,
        "{name:?} is taken by a package of this workspace or one it uses; choose another name"
    );
    Ok(())
}

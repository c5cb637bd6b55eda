//! Builds a source file as a judge would, or takes the last build if nothing it used has changed.

mod refusal;

pub use refusal::check_compiler;

use super::cache::{self, Cache, Entry};
use super::java::Outline;
use super::language::{
    Choice, Dialect, Language, Placement, Start, RUN_KOTLIN_CLASS, RUN_PYTHON_PACKAGE,
};
use super::request::Request;
use super::reuse::Reuse;
use super::runnable::{Origin, Program};
use super::sources::Sources;
use super::{clang, precompiled, runner, system, tools};
use crate::files;
use crate::report::{excerpt, shown, Rejection};
use anyhow::{bail, Context, Result};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const PROGRAMS: Cache = Cache { name: "programs", most: 400 };
/// In a build's folder: what the compiler said, and a mark that it refused the source.
const LOG: &str = "compiler.log";
const REFUSED: &str = "refused";
/// In a build's folder: the copy of a program that is a folder. Python may import it by this name.
const COPY: &str = "program_files";

#[derive(Clone, Debug, Default)]
pub struct BuildOptions {
    /// A dialect's tag, which overrides the file's extension.
    pub language: Option<String>,
    /// A compiler to use instead of the language's own.
    pub compiler: Option<PathBuf>,
    pub flags: Vec<String>,
    /// Folders of C and C++ headers.
    pub includes: Vec<PathBuf>,
    pub sanitize: bool,
    /// One of a problem's own programs, which may use the modules beside it.
    pub is_helper: bool,
    /// It is built and run as BOJ does that.
    pub is_on_boj: bool,
}

pub struct Compilation {
    /// All that the compiler said.
    pub log: String,
    /// `None` if the source does not compile.
    pub program: Option<Program>,
}

struct Build<'a> {
    /// The user's file, unless the text came from elsewhere.
    file: Option<PathBuf>,
    text: &'a [u8],
    language: &'static Language,
    /// The compiler or the interpreter, as it is called here.
    tool: OsString,
    dialects: &'static [Dialect],
    options: &'a BuildOptions,
    java: Option<Outline>,
    /// The program's other files, if `file` is the entry point of a folder.
    folder: Option<&'a Sources>,
}

impl Program {
    /// A compile error is a [`Rejection`].
    pub fn from_source(path: &Path, options: &BuildOptions) -> Result<Program> {
        let (text, file) = (read_source(path)?, Some(std::path::absolute(path)?));
        Build { file, ..Build::new(path, &text, options)? }.finish()?.into_program()
    }

    pub(super) fn from_sources(sources: &Sources, options: &BuildOptions) -> Result<Program> {
        // A script may read any file beside it, while a compiler reads only sources.
        if sources.others.is_empty() && !sources.language.is_interpreted() {
            return Program::from_source(&sources.entry, options);
        }
        let (text, file) = (read_source(&sources.entry)?, Some(sources.entry.clone()));
        let build = Build::new(&sources.entry, &text, options)?;
        Build { file, folder: Some(sources), ..build }.finish()?.into_program()
    }

    /// A whole C++ program that is in no file.
    pub fn from_cpp(text: &str, options: &BuildOptions) -> Result<Program> {
        Build::new(Path::new("Main.cpp"), text.as_bytes(), options)?.finish()?.into_program()
    }

    /// A whole Rust program that is in no file.
    pub fn from_rust(text: &str, options: &BuildOptions) -> Result<Program> {
        Compilation::of_rust(text, options)?.into_program()
    }
}

impl Compilation {
    /// The compiler knows the text as `Main.rs`.
    pub fn of_rust(text: &str, options: &BuildOptions) -> Result<Compilation> {
        Build::new(Path::new("Main.rs"), text.as_bytes(), options)?.finish()
    }

    /// A compile error is a [`Rejection`].
    pub fn into_program(self) -> Result<Program> {
        let complaint =
            || format!("the program does not compile\n{}", excerpt(self.log.as_bytes(), 30));
        self.program.ok_or_else(|| Rejection(complaint()).into())
    }
}

impl<'a> Build<'a> {
    fn new(name: &Path, text: &'a [u8], options: &'a BuildOptions) -> Result<Build<'a>> {
        let Choice { language, dialects } = match &options.language {
            Some(tag) => Choice::tagged(tag)?,
            None => Choice::for_file(name, text)?,
        };
        let language = language.at(options.is_on_boj);
        let java = (language.placement == Placement::JavaClass)
            .then(|| Outline::new(&String::from_utf8_lossy(text)));
        let tool = tool_for(language, options)?;
        Ok(Build { file: None, text, language, tool, dialects, options, java, folder: None })
    }

    /// Tries each dialect until one compiles.
    fn finish(self) -> Result<Compilation> {
        let mut dialects: Vec<&Dialect> = self.dialects.iter().collect();
        dialects.dedup_by_key(|dialect| self.flags(dialect));
        let first = self.first_to_try(&dialects);
        dialects[..=first].rotate_right(1);
        let mut refusals: Vec<Entry> = Vec::new();
        for dialect in dialects {
            let mut entry = self.find_or_compile(dialect)?;
            if entry.path().join(REFUSED).exists() {
                refusals.push(entry);
                continue;
            }
            // A refusal is kept only beside a success, which shows that the dialect was its cause.
            refusals.iter_mut().chain([&mut entry]).for_each(Entry::keep);
            let log = self.log(&entry)?;
            return Ok(Compilation { program: Some(self.program(entry, log.trim())?), log });
        }
        refusals[..=first].rotate_left(1);
        let logs = refusals.iter().map(|entry| self.log(entry)).collect::<Result<Vec<_>>>()?;
        Ok(Compilation { log: self.explain_refusal(&logs)?, program: None })
    }

    /// From C++20 on, `cin >> row` leaves room for a terminator in a `char row[N]`. Many programs that
    /// BOJ has accepted fill the row, and would be wrong at full size only.
    fn first_to_try(&self, dialects: &[&Dialect]) -> usize {
        let text = String::from_utf8_lossy(self.text);
        let has_array = text.lines().any(|line| line.contains("char ") && line.contains('['));
        let may_fill_row = self.options.is_on_boj && has_array && text.contains("cin");
        dialects.iter().position(|dialect| may_fill_row && dialect.tag == "cpp17").unwrap_or(0)
    }

    fn find_or_compile(&self, dialect: &Dialect) -> Result<Entry> {
        let (start, scratch) = (SystemTime::now(), tools::scratch_folder()?);
        let (command, flags) = (self.command(dialect, scratch.path())?, self.flags(dialect));
        let hidden = self.reuse().hidden_inputs(&command, &flags, scratch.path())?;
        let Some(hidden) = hidden else {
            return self.compile(dialect, Entry::temporary()?, None);
        };
        // Folders of headers matter only through the preprocessor, which has been run.
        let (words, name) = ((self.language.build, flags), self.source(Path::new("")));
        let text = files::read(&self.source(scratch.path()))?;
        let key = format!("{words:?} {name:?} {} {}", cache::hash(&text), hidden.all);
        if let Some(entry) = PROGRAMS.find(&key) {
            return Ok(entry);
        }
        let header =
            self.precompiled_header(dialect, &format!("{words:?} {}", hidden.first_header))?;
        let mut entry = self.compile(dialect, PROGRAMS.start(&key)?, header.as_ref())?;
        let executable = executable_in(entry.path());
        if executable.exists() && which::which(executable).is_err() {
            // The cache is on a file system that runs no programs.
            return self.compile(dialect, Entry::temporary()?, header.as_ref());
        }
        if !self.language.reuse.holds_for(&text, entry.path(), start) {
            entry.forbid_keeping();
        }
        Ok(entry)
    }

    /// The command that builds into `out`, where the source is copied if it does not stay in place.
    fn command(&self, dialect: &Dialect, out: &Path) -> Result<Vec<OsString>> {
        if let Some(sources) = self.copied_folder() {
            self.copy_folder(sources, out)?;
        } else if self.file_in_place().is_none() {
            files::write_scratch(&self.source(out), self.text)?;
        }
        if let Some(prelude) = self.language.prelude {
            files::write_scratch(&out.join(prelude.name), prelude.text.as_bytes())?;
        }
        let mut command = self.build_words(dialect, out);
        if self.is_clang() {
            clang::adapt(&mut command, out)?;
        }
        Ok(command)
    }

    fn build_words(&self, dialect: &Dialect, out: &Path) -> Vec<OsString> {
        let mut words = self.fill(self.language.build, dialect, out, "");
        words[0] = self.tool.clone();
        words
    }

    fn is_clang(&self) -> bool {
        self.language.start == Start::Linker && clang::is_clang(&self.tool)
    }

    fn compile(&self, dialect: &Dialect, entry: Entry, header: Option<&Entry>) -> Result<Entry> {
        let out = entry.path();
        let mut command = self.command(dialect, out)?;
        if let Some(header) = header {
            command.splice(1..1, ["-fpch-deps".into(), "-I".into(), header.path().into()]);
        }
        let run = runner::run(&Request::for_compiler(command))?;
        if let Some(limit) = run.usage.stopped {
            bail!(Rejection(format!("the program does not compile within the limits ({limit})")));
        }
        if run.failure().is_some() {
            // A compiler quotes the source, so words that are in both prove nothing.
            let is_quoted = files::mentions_lack_of_room(&String::from_utf8_lossy(self.text));
            let evidence = if is_quoted { String::new() } else { run.complaint() };
            files::check_room(&evidence, &[out, &std::env::temp_dir()])?;
            files::write_scratch(&out.join(REFUSED), b"")?;
        } else if executable_in(out).exists() {
            system::enlarge_stack(&executable_in(out)).context("cannot set the stack's size")?;
        }
        // An interpreter's check prints the interpreter's path, whatever it warns of.
        let is_printed = run.failure().is_none() && self.language.run.contains("{printed}");
        let log = if is_printed { run.stdout } else { run.complaint().into() };
        files::write_scratch(&out.join(LOG), &log).map(|()| entry)
    }

    fn log(&self, entry: &Entry) -> Result<String> {
        let log = String::from_utf8_lossy(&files::read(&entry.path().join(LOG))?).into_owned();
        Ok(self.origin(entry.path()).map_or(log.clone(), |origin| origin.in_users_terms(&log)))
    }

    /// No key covers all that a compiler may read for several files.
    fn reuse(&self) -> Reuse {
        self.folder.map_or(self.language.reuse, |_| Reuse::Never)
    }

    fn helper_command(&self) -> Option<&'static str> {
        self.language.run_as_helper.filter(|_| self.options.is_helper && self.folder.is_none())
    }

    fn run_command(&self) -> &'static str {
        match self.folder {
            Some(sources) if sources.is_python_package() => RUN_PYTHON_PACKAGE,
            Some(sources) if sources.kotlin_class().is_some() => RUN_KOTLIN_CLASS,
            _ => self.helper_command().unwrap_or(self.language.run),
        }
    }

    fn copied_folder(&self) -> Option<&Sources> {
        self.folder.filter(|_| self.language.placement != Placement::InPlace)
    }

    fn copy_folder(&self, sources: &Sources, out: &Path) -> Result<()> {
        for file in sources.files.iter().filter(|&file| *file != sources.entry) {
            match sources.others.contains(file) {
                true => files::create(&self.placed(file, out), &read_source(file)?)?,
                false => files::copy_new(file, &self.placed(file, out))?,
            }
        }
        files::create(&self.source(out), self.text)
    }

    /// Where one of a folder's files is for the build.
    fn placed(&self, file: &Path, out: &Path) -> PathBuf {
        let inside = self.copied_folder().and_then(|copy| file.strip_prefix(&copy.folder).ok());
        inside.map_or(file.into(), |inside| out.join(COPY).join(inside))
    }

    fn others(&self, out: &Path) -> Vec<OsString> {
        // A script that a helper never imports must not block it.
        let is_checked = !self.options.is_helper || !self.language.is_interpreted();
        let others = self.folder.filter(|_| is_checked).map_or(&[][..], |sources| &sources.others);
        others.iter().map(|file| self.placed(file, out).into()).collect()
    }

    fn file_in_place(&self) -> Option<&Path> {
        let stays =
            self.language.placement == Placement::InPlace || self.helper_command().is_some();
        // A compiler goes by the extension, so a file in another language than that is copied.
        let is_named_right = |file: &&Path| {
            self.language.extensions.iter().any(|known| files::has_extension(file, known))
        };
        self.file.as_deref().filter(|_| stays).filter(is_named_right)
    }

    fn source(&self, out: &Path) -> PathBuf {
        let stem = self.java.as_ref().map_or("Main", |java| &java.file_stem);
        let name = format!("{stem}.{}", self.language.extensions[0]);
        let Some(sources) = self.folder else {
            return self.file_in_place().map_or(out.join(name), Path::to_owned);
        };
        // Under its own name, a lone `random.py` would import itself.
        let is_renamed = self.copied_folder().is_some() && sources.others.is_empty();
        let entry = if is_renamed { &sources.entry.with_file_name(name) } else { &sources.entry };
        self.placed(entry, out)
    }

    fn uses_testlib(&self) -> bool {
        let is_lone_helper = self.options.is_helper && self.folder.is_none();
        is_lone_helper && String::from_utf8_lossy(self.text).contains(precompiled::TESTLIB)
    }

    /// A header is precompiled only for the usual flags, as each set needs a large file of its own.
    fn precompiled_header(&self, dialect: &Dialect, key: &str) -> Result<Option<Entry>> {
        let header = if self.uses_testlib() { precompiled::TESTLIB } else { precompiled::STANDARD };
        let is_usual = self.language.precompiles
            && !self.is_clang()
            && dialect.tag == self.language.dialects[0].tag
            && self.options.flags.is_empty()
            && self.folder.is_none()
            && !self.options.sanitize;
        // A header beside the source comes before any folder that we add.
        let is_beside = self.file.as_ref().is_some_and(|file| file.with_file_name(header).exists());
        if !is_usual || is_beside || !precompiled::starts_with(self.text, header) {
            return Ok(None);
        }
        let words = self.build_words(dialect, Path::new(""));
        precompiled::folder(header, key, &words, &self.source(Path::new("")))
    }

    fn flags(&self, dialect: &Dialect) -> Vec<OsString> {
        let option = dialect.flag.split('=').next().unwrap_or_default();
        let is_overridden = self.options.flags.iter().any(|flag| flag.starts_with(option));
        let dialect = if is_overridden { "" } else { dialect.flag };
        let sanitize = if self.options.sanitize { self.language.sanitize } else { "" };
        let helper = if self.uses_testlib() { self.language.testlib_flags } else { "" };
        let ours = [dialect, sanitize, helper].into_iter().flat_map(str::split_whitespace);
        ours.chain(self.options.flags.iter().map(String::as_str)).map(OsString::from).collect()
    }

    fn origin(&self, out: &Path) -> Option<Origin> {
        Some(match self.copied_folder().filter(|sources| !sources.others.is_empty()) {
            Some(sources) => Origin { file: sources.folder.clone(), built: out.join(COPY) },
            None => Origin { file: self.file.clone()?, built: self.source(out) },
        })
    }

    fn program(&self, entry: Entry, printed: &str) -> Result<Program> {
        if self.java.as_ref().is_some_and(|java| java.main_class.is_none()) {
            bail!(Rejection("the program has no `public static void main(String[])`".into()));
        }
        Ok(Program {
            command: self.fill(self.run_command(), &self.dialects[0], entry.path(), printed),
            is_sanitized: self.options.sanitize && !self.language.sanitize.is_empty(),
            origin: self.origin(entry.path()),
            language: Some(self.language),
            runs_alone: true,
            own_files: None,
            folder: entry,
        })
    }

    fn fill(&self, template: &str, dialect: &Dialect, out: &Path, printed: &str) -> Vec<OsString> {
        let include = |folder: &PathBuf| ["-I".into(), folder.into()];
        let class = || match &self.java {
            Some(java) => java.main_class.clone(),
            None => self.folder?.kotlin_class(),
        };
        let fill = |word: String| match word.as_str() {
            "{source}" => vec![self.source(out).into()],
            "{others}" => self.others(out),
            "{home}" => self.file.iter().map(|file| files::folder_of(file).into()).collect(),
            "{exe}" => vec![executable_in(out).into()],
            "{system}" => self.language.system_flags.split_whitespace().map(Into::into).collect(),
            "{prelude}" => Vec::from_iter(self.language.prelude.map(|it| out.join(it.name).into())),
            "{flags}" => self.flags(dialect),
            "{includes}" => self.options.includes.iter().flat_map(include).collect(),
            "{class}" => class().into_iter().map(Into::into).collect(),
            "{printed}" => vec![printed.into()],
            _ => match word.strip_prefix("{out}") {
                Some(rest) => vec![OsString::from_iter([out.as_os_str(), OsStr::new(rest)])],
                None => vec![word.into()],
            },
        };
        shlex::split(template).expect("the table is valid").into_iter().flat_map(fill).collect()
    }
}

fn tool_for(language: &Language, options: &BuildOptions) -> Result<OsString> {
    if let Some(compiler) = options.compiler.as_deref().map(Path::as_os_str) {
        return which::which(compiler)
            .map(|_| compiler.into())
            .map_err(|_| tools::missing(compiler));
    }
    // Homebrew's GCC has no sanitizers on Apple's processors, and Apple's clang has.
    if options.sanitize && cfg!(target_os = "macos") && language.start == Start::Linker {
        return Ok(language.tool().into());
    }
    tools::find(language.tool()).ok_or_else(|| tools::missing(language.tool().as_ref()))
}

fn read_source(path: &Path) -> Result<Vec<u8>> {
    let text = files::read(path)?;
    // A compiler reads the file itself, and has only obscure words for one in UTF-16.
    if text.iter().take(4).any(|&byte| byte == 0) {
        bail!(Rejection(format!("{} is saved as UTF-16; save it as UTF-8", shown(path))));
    }
    Ok(files::decoded(&text))
}

fn executable_in(folder: &Path) -> PathBuf {
    folder.join("main").with_extension(std::env::consts::EXE_EXTENSION)
}

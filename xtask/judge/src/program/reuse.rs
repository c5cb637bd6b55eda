//! When an earlier build may stand for a new one: only where all that the compiler read is known.

use super::request::Request;
use super::tools::version;
use super::{cache, precompiled, runner, system};
use crate::files;
use anyhow::Result;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

#[derive(Clone, Copy, PartialEq)]
pub enum Reuse {
    Never,
    /// C and C++. The preprocessor is run again, so a header that was edited, has appeared or now
    /// shadows another is seen as the compiler would see it.
    ByPreprocessing,
    /// Rust, if the build read no other file and no environment variable.
    IfAlone,
    /// The JVM's languages, which are built in an empty folder. Their flags may name libraries.
    WithoutFlags,
}

/// The starts of the flags that bring in no file, or none that the preprocessor does not show.
const C_FLAGS: &str = "-D -U -I -O -W -g -m -std= -static -pedantic -pthread -fsanitize= -fno- \
    -fwhole-program -fwrapv -ftrapv -funroll-loops -ffast-math -fopenmp -fpermissive";
const RUST_FLAGS: &str = "-A -W -D -O -g --cfg --edition --emit= --error-format= --force-warn= \
    -Copt-level= -Cdebug -Coverflow-checks -Cstrip= -Cpanic= -Ctarget-feature=";
const WHOLE_C_FLAGS: [&str; 4] = ["-w", "-s", "-lm", "-pipe"];
/// These pass anything on to another tool.
const FORWARDING_FLAGS: [&str; 3] = ["-Wl,", "-Wa,", "-Wp,"];
/// Their value may be the next word.
const FLAGS_WITH_VALUES: [&str; 6] = ["-D", "-U", "-I", "-C", "--cfg", "--edition"];
/// Code with one of these may have the assembler or the linker read a file that nobody lists.
const LATE_READS: [&str; 4] = ["asm", "[link", "link(", "pch_preprocess"];

/// Hashes of what decides a build's result besides its flags and its source's text.
#[derive(Default)]
pub struct HiddenInputs {
    pub all: String,
    /// Of those, what decides the meaning of the first header that a C++ source includes.
    pub first_header: String,
}

impl Reuse {
    /// `None` if they cannot be known. The name of `scratch`, where a copy of the source may be, is
    /// left out.
    pub fn hidden_inputs(
        self,
        command: &[OsString],
        flags: &[OsString],
        scratch: &Path,
    ) -> Result<Option<HiddenInputs>> {
        let compiler = &command[0];
        let mut inputs = HiddenInputs::default();
        let version = match self {
            Reuse::ByPreprocessing if are_known(flags, C_FLAGS) => {
                let Some(code) = preprocessed(command, scratch)? else { return Ok(None) };
                inputs = code;
                version(compiler)?
            }
            // The compiler may be a switch between versions, as rustup's is.
            Reuse::IfAlone if are_known(flags, RUST_FLAGS) => version(compiler)?,
            // The compiler is too slow to ask.
            Reuse::WithoutFlags if flags.is_empty() => {
                format!("{:?}", std::env::var_os("JAVA_HOME"))
            }
            _ => return Ok(None),
        };
        let compiler = cache::identity(&which::which(compiler)?)? + &version;
        inputs.all += &compiler;
        inputs.first_header += &compiler;
        Ok(Some(inputs))
    }

    /// Whether the build in `out` read just what its hidden inputs held at `start`.
    pub fn holds_for(self, source: &[u8], out: &Path, start: SystemTime) -> bool {
        let modified = |file: &PathBuf| file.metadata()?.modified();
        let is_older = |file: &PathBuf| modified(file).is_ok_and(|time| time < start);
        let is_alone = || {
            files_read(out).len() == 1
                && !may_read_late(&String::from_utf8_lossy(source))
                && !dependency_list(out).contains("# env-dep:")
        };
        outside_files_read(out).iter().all(is_older) && (self != Reuse::IfAlone || is_alone())
    }
}

fn are_known(flags: &[OsString], known: &str) -> bool {
    let mut words = flags.iter().map(|flag| flag.to_string_lossy().into_owned());
    while let Some(mut flag) = words.next() {
        if FLAGS_WITH_VALUES.contains(&flag.as_str()) {
            flag += &words.next().unwrap_or_default();
        }
        let starts = |start: &str| flag.starts_with(start);
        if !(known.split(' ').any(starts) || WHOLE_C_FLAGS.contains(&&*flag))
            || FORWARDING_FLAGS.into_iter().any(starts)
        {
            return false;
        }
    }
    true
}

fn preprocessed(command: &[OsString], scratch: &Path) -> Result<Option<HiddenInputs>> {
    let before_outputs = command.iter().take_while(|&word| word != "-MD").cloned();
    // `-dD` keeps the macros, which a precompiled header holds even where they leave no other trace.
    let command = before_outputs.chain(["-E", "-dD", "-fpch-preprocess"].map(Into::into)).collect();
    let run = runner::run(&Request::for_compiler(command))?;
    let code = String::from_utf8_lossy(&run.stdout);
    let (mut all, mut first_header, scratch) =
        (String::new(), String::new(), files::name_of(scratch));
    let (mut source, mut is_in_first_header) = (None, true);
    for part in parts(&code) {
        // A marker is `# LINE "FILE" FLAGS`, where 2 is a return to that file and 3 a system header.
        let marker = part.lines().next().unwrap_or_default();
        let (file, flags) =
            marker.split_once('"').and_then(|(_, rest)| rest.rsplit_once('"')).unwrap_or_default();
        let is_system = flags.contains('3');
        if !is_system && may_read_late(&part[marker.len()..]) {
            return Ok(None);
        }
        let (named, rest) = part.split_at(if is_system { marker.len() } else { part.len() });
        all.extend([&named.replace(&scratch, ""), rest]);
        match *source.get_or_insert(file) == file {
            true => is_in_first_header &= !flags.contains('2'),
            false if is_in_first_header => first_header += part,
            false => {}
        }
    }
    let [all, first_header] = [all, first_header].map(|text| cache::hash(text.as_bytes()));
    Ok(run.failure().is_none().then_some(HiddenInputs { all, first_header }))
}

/// Preprocessed code, cut before each line marker.
fn parts(code: &str) -> Vec<&str> {
    let is_marker = |&at: &usize| {
        at > 0 && code.as_bytes()[at - 1] == b'\n' && code.as_bytes().get(at + 1) == Some(&b' ')
    };
    let ends = code.match_indices('#').map(|(at, _)| at).filter(is_marker).chain([code.len()]);
    let mut start = 0;
    ends.map(|end| &code[std::mem::replace(&mut start, end)..end]).collect()
}

fn may_read_late(code: &str) -> bool {
    let reads =
        |word: &&str| code.match_indices(word).any(|(at, _)| !is_lone_instruction(&code[at..]));
    LATE_READS.iter().any(reads)
}

/// Whether `code` starts as `asm!("syscall", in(` does. Templates come before operands, so that word
/// is all of its assembly, and no directive.
fn is_lone_instruction(code: &str) -> bool {
    let operand = || {
        let template = code.strip_prefix("asm!(")?.trim_start().strip_prefix('"')?;
        let rest = template.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        Some(rest.strip_prefix("\",")?.split_once('(')?.0.trim())
    };
    operand().is_some_and(|kind| ["in", "out", "lateout", "inout", "inlateout"].contains(&kind))
}

fn dependency_list(out: &Path) -> String {
    String::from_utf8_lossy(&files::read_tidy(&out.join("main.d")).unwrap_or_default()).into()
}

/// The files that the build in `out` read, other than its own and our precompiled headers.
pub fn outside_files_read(out: &Path) -> Vec<PathBuf> {
    let (mut files, own) = (files_read(out), system::path_for_programs(out));
    files.retain(|file| !file.starts_with(&own) && !precompiled::is_ours(file));
    files
}

/// The files that the compiler has listed in `out`, in Make's syntax.
fn files_read(out: &Path) -> Vec<PathBuf> {
    let text = dependency_list(out);
    let text =
        text.replace("\\\n", " ").replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    let (_, files) = text.lines().next().and_then(|rule| rule.split_once(": ")).unwrap_or_default();
    let absolute = |name: &str| std::path::absolute(name.replace('\0', " ")).ok();
    files.split_whitespace().filter_map(absolute).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_lone_instruction_is_known_to_read_no_file() {
        for (code, may_read) in [
            (r#"asm!("syscall", inlateout("rax") n => r)"#, false),
            (r#"asm!("nop", ".incbin \"n\"", in("rax") n)"#, true),
            (r#"asm!("nop", concat!(".inc", "bin n"))"#, true),
            (r#"asm!("nop; .incbin n", in("rax") n)"#, true),
            (r#"asm!("nop", in("rax") n); global_asm!(".incbin n");"#, true),
        ] {
            assert_eq!(super::may_read_late(code), may_read, "{code}");
        }
    }
}

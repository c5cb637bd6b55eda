//! Pairs inputs with answers, in the ways that judges name them.
//!
//! | input | answer | from |
//! |---|---|---|
//! | `a.in` | `a.out`, `a.ans` | most judges |
//! | `a.in.txt`, `a.in.1` | `a.out.txt`, `a.out.1` | testcase.ac, COCI |
//! | `testcase_a.txt` | the reference's | testcase.ac |
//! | `in/a.txt` | `out/a.txt`, `out/a.out` | AtCoder, JOI |
//! | `tests/01` | `tests/01.a` | Polygon |
//! | `input1.txt`, `input/input1.txt` | the same with `output` | many teachers |

use super::file_name::FileName;
use crate::problem::parts::Stored;
use crate::problem::roles::{Case, Input, Unused};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

pub fn pair(folder: &Path, files: &[PathBuf]) -> Stored {
    let mut by_name: BTreeMap<FileName, Vec<&PathBuf>> = BTreeMap::new();
    for file in files {
        by_name.entry(file_name(folder, file)).or_default().push(file);
    }
    let (mut cases, mut used) = (Vec::new(), BTreeSet::new());
    for file in files {
        let name = file_name(folder, file);
        let spellings = name.possible_answers().iter().find_map(|answer| by_name.get(answer));
        // Where `A.out` and `a.out` both exist, `A.in` takes the one that is spelled as it is.
        let answer =
            spellings.into_iter().flatten().copied().max_by_key(|answer| equal_bytes(file, answer));
        if name.is_input() || answer.is_some() && name.may_be_input() {
            used.extend([file].into_iter().chain(answer));
            let case = Case::new(case_name(folder, file), Input::File(file.clone()));
            cases.push(Case { answer: answer.cloned(), ..case });
        }
    }
    let left: Vec<PathBuf> = files.iter().filter(|file| !used.contains(file)).cloned().collect();
    Stored { cases, unused: strays(folder, &left), groups: None }
}

/// Those of `files` that a person would take for part of a case.
pub fn strays(folder: &Path, files: &[PathBuf]) -> Vec<Unused> {
    let case_like = files.iter().filter(|file| file_name(folder, file).is_case_like());
    case_like.cloned().map(Unused::stray).collect()
}

pub fn case_name(folder: &Path, input: &Path) -> String {
    let path = relative(folder, input);
    path.strip_suffix(".in").unwrap_or(&path).into()
}

fn relative(folder: &Path, file: &Path) -> String {
    file.strip_prefix(folder).unwrap_or(file).to_string_lossy().replace('\\', "/")
}

fn file_name(folder: &Path, file: &Path) -> FileName {
    FileName::new(&relative(folder, file))
}

fn equal_bytes(one: &Path, other: &Path) -> usize {
    let [one, other] = [one, other].map(|path| path.as_os_str().as_encoded_bytes());
    one.iter().zip(other).filter(|(one, other)| one == other).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each case as `input>answer`, and then each stray as `?file`.
    fn found(files: &str) -> String {
        let files: Vec<PathBuf> = files.split(' ').map(Into::into).collect();
        let Stored { cases, unused, .. } = pair(Path::new(""), &files);
        let case = |case: &Case| {
            format!("{}>{}", case.input.origin(), case.answer.clone().unwrap_or_default().display())
        };
        let strays = unused.iter().map(|stray| format!("?{}", stray.file));
        cases.iter().map(case).chain(strays).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn each_layout_is_paired_and_nothing_is_dropped() {
        for (files, expected) in [
            ("a.in a.out b.in b.ans c.in d.out", "a.in>a.out b.in>b.ans c.in> ?d.out"),
            ("a.in a.ans a.out", "a.in>a.out ?a.ans"),
            ("A.IN A.OUT", "A.IN>A.OUT"),
            ("A.in A.out a.in a.out", "A.in>A.out a.in>a.out"),
            ("x.in x.in.1a x.in.2 x.out x.out.1a", "x.in>x.out x.in.1a>x.out.1a x.in.2>"),
            (
                "testcase_1.in.txt testcase_1.out.txt testcase_2.txt",
                "testcase_1.in.txt>testcase_1.out.txt testcase_2.txt>",
            ),
            ("walled-in.in walled-in.out way-out.in", "walled-in.in>walled-in.out way-out.in>"),
            (
                "in/a.txt in/b.in in/c in/in-d.txt out/a.txt out/b.out out/e.txt out/in-d.txt",
                "in/a.txt>out/a.txt in/b.in>out/b.out in/c> in/in-d.txt>out/in-d.txt ?out/e.txt",
            ),
            (
                "input/input0.txt output/output0.txt input1.txt output1.txt input2.txt",
                "input/input0.txt>output/output0.txt input1.txt>output1.txt ?input2.txt",
            ),
            (
                "tests/01 tests/01.a tests/02 tests/03.a",
                "tests/01>tests/01.a tests/02> ?tests/03.a",
            ),
            (
                "testcase1_in.txt testcase1_out.txt testcase2.txt testcase2_out.txt",
                "testcase1_in.txt>testcase1_out.txt testcase2.txt>testcase2_out.txt",
            ),
            ("in/1.big out/1.big 2.inp 2.oup", "in/1.big>out/1.big 2.inp>2.oup"),
            ("sum.i3 bigIn.txt 입력1.txt about.txt 1.snap", "?sum.i3 ?bigIn.txt ?입력1.txt"),
            ("a.in.gz a.in~ 7.txt notes.txt input.py README.md", "?a.in.gz ?a.in~ ?7.txt"),
        ] {
            assert_eq!(found(files), expected);
        }
    }
}

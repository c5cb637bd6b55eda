//! Reads one crate into one text: module files and included files go where they are named.

use super::unit::Crate;
use super::{branches, cfg, environment, strip};
use anyhow::Result;
use proc_macro2::Literal;
use std::ops::Range;
use std::path::{Path, PathBuf};
use syntax::{hazard, Attribute, Edit, Source, Tokens};

const DEEPEST: usize = 64;

pub fn read(unit: &Crate) -> Result<Source> {
    let root = unit.target.src_path.as_std_path();
    let file = File { unit, path: root, folders: Folders::beside(root), depth: 0 };
    file.load_modules_in_rules(file.load()?)
}

/// Where a module looks for the files of its children.
#[derive(Clone)]
struct Folders {
    /// The folder that the path in `#[path = "..."] mod x;` starts from.
    for_paths: PathBuf,
    /// The folder that a plain `mod x;` looks in. It differs only at the top of a `foo.rs`, where
    /// it is `foo/`.
    for_names: PathBuf,
}

impl Folders {
    fn both(folder: PathBuf) -> Folders {
        Folders { for_paths: folder.clone(), for_names: folder }
    }

    fn beside(file: &Path) -> Folders {
        Folders::both(file.parent().unwrap_or(file).to_owned())
    }
}

struct File<'a> {
    unit: &'a Crate<'a>,
    path: &'a Path,
    folders: Folders,
    depth: usize,
}

impl File<'_> {
    fn load(&self) -> Result<Source> {
        // A macro's rules are settled when linking, once it is known who calls it.
        let source = cfg::settle(Source::read(self.path)?, |tokens, index| {
            let is_due =
                tokens.definition_around(index).is_none() || may_choose_a_file(tokens, index);
            is_due.then(|| vec![&self.unit.settings])
        })?;
        let source = strip::strip(branches::empty_those_not_taken(source)?)?;
        if self.depth > DEEPEST {
            return Err(source.refusal(0, "this file includes itself"));
        }
        let (tokens, mut edits) = (Tokens::new(&source)?, Vec::new());
        for index in tokens.indices() {
            match tokens.text(index) {
                "env" | "option_env" => {
                    edits.extend(environment::substitute(&tokens, index, self.unit))
                }
                "mod" if tokens.definition_around(index).is_some() => {}
                "mod" if tokens.text(index + 2) == ";" => {
                    edits.extend(self.module(&tokens, index)?)
                }
                "include" | "include_str" | "include_bytes" => {
                    edits.extend(self.include(&tokens, index)?)
                }
                _ => {}
            }
        }
        Ok(source.edited(edits))
    }

    /// The file of a `mod name;` in a macro's rules depends on where the macro is called. It is
    /// known if every call is at the crate's root, which `self` is.
    fn load_modules_in_rules(&self, source: Source) -> Result<Source> {
        let (tokens, mut edits) = (Tokens::new(&source)?, Vec::new());
        let is_module = |&at: &usize| {
            tokens.text(at) == "mod" && tokens.word(at + 1).is_some() && tokens.text(at + 2) == ";"
        };
        for index in tokens.indices().filter(is_module) {
            let Some(name) = tokens.definition_around(index) else { continue };
            let is_at_root = |at: usize| {
                tokens.definition_around(at).is_none()
                    && tokens.parents(at).all(|open| tokens.before(open, 2) != "mod")
            };
            let mut calls = tokens.indices().filter(|&at| tokens.call(at) == Some(name));
            if tokens.exports_around(index).next().is_none() && calls.all(is_at_root) {
                edits.extend(self.module(&tokens, index)?);
            } else {
                let reason = "this module's file depends on where the macro is called; declare the module outside it";
                edits.push(hazard::mark(tokens.bytes(index..index + 2), reason));
            }
        }
        Ok(source.edited(edits))
    }

    fn child(&self, path: &Path, folders: Folders) -> Result<Source> {
        File { unit: self.unit, path, folders, depth: self.depth + 1 }.load()
    }

    /// Gives a body to the `mod name;` at `index`.
    fn module(&self, tokens: &Tokens, index: usize) -> Result<Vec<Edit>> {
        let attributes = tokens.attributes_before(index);
        let named =
            |name| attributes.iter().filter(move |attribute| tokens.text(attribute.name) == name);
        if named("cfg_attr").any(|attribute| tokens.says(attribute.tokens.clone(), "path")) {
            let reason = "this module's file depends on the target; use one `mod` for each cfg, or pass --target";
            let body = format!(" {{ {}; }}", hazard::marker(reason));
            return Ok(vec![Edit::replace(tokens.bytes(index + 2..index + 3), body)]);
        }
        let (around, name) =
            (self.folders_at(tokens, index), tokens.word(index + 1).unwrap_or_default());
        let (inside, given) = (around.for_names.join(name), given_path(tokens, index));
        let path = match &given {
            Some(path) => around.for_paths.join(path),
            None if inside.with_extension("rs").exists() => inside.with_extension("rs"),
            None => inside.join("mod.rs"),
        };
        if !path.is_file() {
            // The compiler does not look for a module that is switched off.
            let excused = named("cfg").next().is_some() || tokens.in_macro(index);
            let reason = format!("found no file for module `{name}`");
            return if excused { Ok(Vec::new()) } else { Err(tokens.refusal(index, reason)) };
        }
        let mut folders = Folders::beside(&path);
        if given.is_none() {
            folders.for_names = inside;
        }
        let mut body = Source::from(" {\n");
        body.append(&self.child(&path, folders)?);
        body.push("}");
        let delete = |attribute: &Attribute| {
            Edit::delete(tokens.bytes(attribute.tokens.clone()), tokens.source.text())
        };
        let filled = Edit::replace(tokens.bytes(index + 2..index + 3), body);
        Ok(named("path").map(delete).chain([filled]).collect())
    }

    /// Follows the inline modules around `index`.
    fn folders_at(&self, tokens: &Tokens, index: usize) -> Folders {
        let is_rules = |open: usize| tokens.definition(open.wrapping_sub(3)).is_some();
        let groups = tokens.parents(index).take_while(|&open| !is_rules(open));
        let inline = Vec::from_iter(groups.filter(|&open| tokens.before(open, 2) == "mod"));
        inline.iter().rev().fold(self.folders.clone(), |around, open| {
            Folders::both(match given_path(tokens, open - 2) {
                Some(path) => around.for_paths.join(path),
                None => around.for_names.join(tokens.word(open - 1).unwrap_or_default()),
            })
        })
    }

    fn include(&self, tokens: &Tokens, index: usize) -> Result<Option<Edit>> {
        let Some(name) = tokens.call(index) else { return Ok(None) };
        let Some(relative) = environment::evaluate(tokens, index + 3, self.unit) else {
            return Ok(None);
        };
        // In a macro's rules, a relative path starts at the caller's file.
        let is_fixed =
            Path::new(&relative).is_absolute() && tokens.exports_around(index).next().is_none();
        if tokens.definition_around(index).is_some() && !is_fixed {
            return Ok(None);
        }
        let path = Folders::beside(self.path).for_paths.join(&relative);
        let call = tokens.whole_call(index);
        let literal = match name {
            "include" if path.is_file() => {
                return Ok(Some(splice(tokens, call, self.child(&path, Folders::beside(&path))?)))
            }
            "include_str" => std::fs::read_to_string(&path).map(|text| Literal::string(&text)),
            _ => std::fs::read(&path).map(|bytes| Literal::byte_string(&bytes)),
        };
        Ok(Some(match literal {
            Ok(literal) => Edit::replace(tokens.bytes(call), literal.to_string()),
            Err(error) => {
                hazard::mark(tokens.bytes(call), &format!("cannot read {relative}: {error}"))
            }
        }))
    }
}

/// Puts `code`, which is either items or one expression, in the place of an `include!`.
fn splice(tokens: &Tokens, mut call: Range<usize>, code: Source) -> Edit {
    if syn::parse_str::<syn::Expr>(code.text()).is_ok() && !stands_alone(tokens, &call) {
        let mut wrapped = Source::from("(");
        wrapped.append(&code);
        wrapped.push(")");
        return Edit::replace(tokens.bytes(call), wrapped);
    }
    let attributes = tokens.attributes_before(call.start);
    if attributes.iter().any(|attribute| tokens.text(attribute.name) == "cfg") {
        return hazard::mark(tokens.bytes(call), "move this target cfg onto the included items");
    }
    call.end += usize::from(tokens.text(call.end) == ";" && code.parse().is_ok());
    Edit::replace(tokens.bytes(call), code)
}

/// Whether `call` is a whole item or statement, where no parentheses are needed or allowed.
fn stands_alone(tokens: &Tokens, call: &Range<usize>) -> bool {
    matches!(tokens.before(call.start, 1), "" | ";" | "{" | "}") && tokens.text(call.end) == ";"
}

/// Whether a `cfg_attr` of a `mod name;` starts at `index`. The file is read before linking.
fn may_choose_a_file(tokens: &Tokens, index: usize) -> bool {
    let rest = tokens.siblings(index..tokens.list.len());
    tokens.spells(index, &["#", "[", "cfg_attr"])
        && rest
            .take_while(|&at| !matches!(tokens.text(at), ";" | "{" | "}" | ")"))
            .any(|at| tokens.text(at) == "mod" && tokens.text(at + 2) == ";")
}

fn given_path(tokens: &Tokens, index: usize) -> Option<String> {
    let attributes = tokens.attributes_before(index);
    let path = attributes.iter().find(|attribute| tokens.spells(attribute.name, &["path", "="]))?;
    tokens.string(path.name + 2)
}

//! Each fixture is a few small crates in one text file. Its bundle, compiled alone, must print what
//! `cargo run` prints.
//!
//! `//- PATH` starts a file, and `//- PATH crlf` one with Windows line endings and no last one.
//! Each top folder is a package of edition 2021; its `Cargo.toml` holds what comes after the name.
//! `bin` depends on `lib` unless it has one. Code marked UNUSED must be gone from the bundle, and a
//! first line `refused: A | B` demands a refusal that says both things.

mod command;
mod fastout;
mod outside;
#[path = "../support/mod.rs"]
mod support;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;
use support::{run, write, xtask, Folder, Said};

/// A fixture on disk.
struct Packages {
    manifest: String,
    folder: Folder,
}

impl Packages {
    fn new(fixture: &str) -> Packages {
        let (folder, mut manifests) = (support::unpack(""), BTreeMap::new());
        for section in fixture.split("//- ").skip(1) {
            let (path, text) = section.split_once('\n').unwrap();
            let (package, file) = path.split_once('/').unwrap();
            let manifest = manifests.entry(package).or_insert(None);
            match path.strip_suffix(" crlf") {
                _ if file == "Cargo.toml" => *manifest = Some(text),
                Some(path) => _ = write(folder.path(path), &text.trim_end().replace('\n', "\r\n")),
                None => _ = write(folder.path(path), text),
            }
        }
        for (package, rest) in &manifests {
            let uses_lib = *package == "bin" && manifests.contains_key("lib");
            let rest =
                rest.unwrap_or(if uses_lib { "[dependencies]\nlib.path = '../lib'" } else { "" });
            let edition = if rest.starts_with("edition") { "" } else { "edition = '2021'\n" };
            let head = format!("[package]\nname = '{package}'\nversion = '1.2.3'\n{edition}");
            write(folder.path(package).join("Cargo.toml"), &(head + rest));
        }
        Packages { manifest: folder.path("bin/Cargo.toml").to_str().unwrap().into(), folder }
    }

    fn path(&self, inner: &str) -> PathBuf {
        self.folder.path(inner)
    }

    fn bundle(&self, flags: &[&str]) -> Said {
        xtask(&[&["bundle", "--stdout", "--manifest-path", &self.manifest], flags].concat())
    }

    /// Writes `out/bin.rs`.
    fn bundle_to_file(&self, flags: &[&str]) -> Said {
        let out = self.path("out");
        let command = ["bundle", "--manifest-path", &self.manifest, "--out", out.to_str().unwrap()];
        xtask(&[&command, flags].concat())
    }
}

fn check(fixture: &str) {
    let fixture = fixture.replace("\r\n", "\n");
    let packages = Packages::new(&fixture);
    let root = packages.path("").components().collect::<PathBuf>();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--manifest-path", &packages.manifest]);
    let expected = run(cargo.env("CARGO_TARGET_DIR", &root)).expect(0, &["\n"]).stdout;
    if let Some(parts) = fixture.lines().next().unwrap().strip_prefix("refused: ") {
        let parts = Vec::from_iter(parts.split(" | "));
        assert_eq!(packages.bundle(&[]).expect(1, &parts).stdout, "");
        return;
    }
    for flags in [&[][..], &["--minify", "--no-verify"], &["--no-prune", "--no-verify"]] {
        let source = packages.bundle(flags).expect(0, &[]).stdout;
        assert!(flags.contains(&"--no-prune") || !source.contains("UNUSED"), "{source}");
        assert!(!source.contains("TEST_ONLY"), "{source}");
        assert!(!source.contains(root.to_str().unwrap()), "{source}");
        let edition = if source.contains("Rust 2024") { "2024" } else { "2021" };
        let (file, program) = (write(packages.path("Main.rs"), &source), packages.path("Main"));
        run(Command::new("rustc").args(["--edition", edition, &file, "-o"]).arg(&program))
            .expect(0, &[]);
        assert_eq!(run(&mut Command::new(program)).stdout, expected, "{flags:?}\n{source}");
    }
}

macro_rules! fixtures {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            check(include_str!(concat!("fixtures/", stringify!($name), ".txt")));
        }
    )*};
}

fixtures! {
    modules includes literals dependencies crate_names features crate_attributes visibility
    exported_macros macro_use macro_shadowing editions
    offered_macros tests_in_macros diagnostics
    prune_impls prune_names prune_traits prune_macros prune_members prune_expansions
    prune_last_library macro_named_as_its_crate
    build_scripts proc_macros made_macros branches if_let old_spellings type_names
    prune_inferred prune_namespaces prune_hidden_variables foreign_names builtin_paths path_in_rules
    prune_false_variables prune_foreign_globs extern_cfgs made_externs rival_name
}

/// Several fixtures in one file, each starting at its `refused:` line.
#[test]
fn refusals() {
    for fixture in include_str!("fixtures/refusals.txt").split("refused: ").skip(1) {
        check(&format!("refused: {fixture}"));
    }
}

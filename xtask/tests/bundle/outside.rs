//! What a bundle says of, and leaves to, the world outside it.

use crate::support::xtask;
use crate::Packages;

#[test]
fn an_example_gets_its_library_and_its_dev_dependencies_with_their_features() {
    let packages = Packages::new(
        "//- bin/Cargo.toml
[dependencies]
lib.path = '../lib'
[dev-dependencies]
lib = { path = '../lib', features = ['extra'] }
[features]
off = []
[[example]]
name = 'gated'
required-features = ['off']
//- bin/src/lib.rs
pub const OWN: u8 = 1;
//- bin/examples/gated.rs
fn main() {}
//- bin/examples/sum.rs
fn main() { println!(\"{}\", bin::OWN + lib::EXTRA); }
//- bin/testdata/sum/a.in
//- bin/testdata/sum/a.out
3
//- lib/Cargo.toml
[features]
extra = []
//- lib/src/lib.rs
pub const EXTRA: u8 = if cfg!(feature = \"extra\") { 2 } else { 0 };",
    );
    packages.bundle(&["--example", "sum"]).expect(0, &["right on 1 case"]);
    packages.bundle(&["--example", "gated"]).expect(1, &["requires the feature `off`"]);
    packages.bundle(&["--example", "gated", "--features", "off"]).expect(0, &[]);
    packages.bundle(&["--example", "other"]).expect(2, &["gated, sum"]);
}

#[test]
fn a_bundle_is_verified_as_an_edition_that_its_judge_has() {
    let old = Packages::new(
        "//- bin/src/main.rs
static mut SEEN: Vec<u32> = Vec::new();
fn main() { let gen = 3; unsafe { SEEN.push(gen) } }",
    );
    old.bundle(&["--judge", "atcoder"]).expect(0, &["Rust 2024", "edition 2024 with 0 warnings"]);
    old.bundle(&["--judge", "boj"]).expect(0, &["compiles as edition 2021"]);

    let new = Packages::new(
        "//- bin/Cargo.toml
edition = '2024'
//- bin/src/bin/plain.rs
fn main() {}
//- bin/src/bin/chain.rs
fn main() { if let Some(n) = Some(1) && n > 0 {} }
//- bin/src/bin/rules.rs
macro_rules! kind { ($any:expr) => { 1 }; (_) => { 2 } }
fn main() { println!(\"{}\", kind!(_)); }",
    );
    new.bundle(&["plain", "--judge", "kattis"]).expect(0, &["compiles as edition 2021"]);
    new.bundle(&["chain", "--judge", "boj"]).expect(0, &["compiles as edition 2024"]);
    new.bundle(&["chain", "--judge", "kattis"])
        .expect(1, &["chain.rs:1", "bundle is edition 2021"]);
    new.bundle(&["rules", "--judge", "kattis"]).expect(1, &["rules.rs:2", "macro is edition 2024"]);
}

#[test]
fn cargos_flags_choose_the_features() {
    let packages = Packages::new(
        "//- bin/Cargo.toml
[dependencies]
lib = { path = '../lib', optional = true }
[features]
default = ['local']
local = []
extra = ['dep:lib']
//- bin/src/main.rs
fn main() {
    #[cfg(feature = \"local\")] println!(\"LOCAL\");
    #[cfg(feature = \"extra\")] println!(\"{}\", lib::WORD);
}
//- bin/testdata/bin/a.in
//- lib/build.rs
fn main() { println!(\"cargo::rustc-env=WORD=EXTRA\"); }
//- lib/src/lib.rs
pub const WORD: &str = env!(\"WORD\");",
    );
    for (flags, expected) in [
        (&[][..], [true, false]),
        (&["--no-default-features"], [false, false]),
        (&["--no-default-features", "--features", "extra"], [false, true]),
        (&["--no-default-features", "-F", "extra,local"], [true, true]),
        (&["--all-features"], [true, true]),
    ] {
        let source = packages.bundle(flags).expect(0, &[]).stdout;
        assert_eq!(["LOCAL", "EXTRA"].map(|word| source.contains(word)), expected, "{flags:?}");
    }
    packages.bundle(&["--features", "absent"]).expect(2, &["absent"]);
    // The binary and the bundle are compared, so both must get the flag.
    let source = packages.manifest.replace("Cargo.toml", "src/main.rs");
    xtask(&["test", &source, "--bless", "--all-features"]).expect(0, &["blessed"]);
}

#[test]
fn a_kept_crate_stays_outside_with_its_proc_macros() {
    let packages = Packages::new(
        "//- bin/Cargo.toml
[dependencies]
renamed = { path = '../lib', package = 'lib' }
state.path = '../state'
//- bin/src/main.rs
#[renamed::mark]
fn main() { println!(\"{}\", renamed::next() + state::next()); }
//- bin/testdata/bin/a.in
//- bin/testdata/bin/a.out
1
//- lib/Cargo.toml
[dependencies]
marks.path = '../marks'
state.path = '../state'
//- lib/src/lib.rs
pub use {marks::mark, state::next};
#[mark]
pub fn never_called() {}
//- marks/Cargo.toml
[lib]
proc-macro = true
//- marks/src/lib.rs
use proc_macro::TokenStream;
#[proc_macro_attribute]
pub fn mark(_: TokenStream, item: TokenStream) -> TokenStream { item }
//- state/src/lib.rs
use std::sync::atomic::{AtomicU8, Ordering};
static COUNT: AtomicU8 = AtomicU8::new(0);
pub fn next() -> u8 { COUNT.fetch_add(1, Ordering::Relaxed) }",
    );
    packages.bundle(&[]).expect(1, &["main.rs:1", "`mark` is a proc macro"]);
    packages.bundle(&["--keep", "lib"]).expect(1, &["lib.rs:2", "`--keep state` too"]);
    let said = packages.bundle(&["--keep", "lib,state,not-used-here"]);
    let source = said.expect(0, &["right on 1 case", "Needs from the judge: lib 1.2.3"]).stdout;
    assert!(!source.contains("COUNT") && !source.contains("used-here"), "{source}");
}

#[test]
fn a_proc_macro_that_only_dead_code_calls_goes_with_it() {
    let packages = Packages::new(
        "//- bin/src/main.rs
fn main() { lib::live() }
//- lib/Cargo.toml
[dependencies]
marks.path = '../marks'
//- lib/src/lib.rs
pub fn live() {}
#[marks::mark]
pub fn dead() {}
//- marks/Cargo.toml
[lib]
proc-macro = true
//- marks/src/lib.rs
#[proc_macro_attribute]
pub fn mark(_: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream { item }",
    );
    assert!(!packages.bundle(&[]).expect(0, &[]).stdout.contains("mark"));
    packages.bundle(&["--no-prune"]).expect(1, &["lib.rs:2", "--keep marks"]);
}

#[test]
fn code_for_another_system_stays_unless_a_target_is_named() {
    let packages = Packages::new(
        "//- bin/Cargo.toml
[target.'cfg(windows)'.dependencies]
lib.path = '../lib'
//- bin/src/main.rs
fn main() { #[cfg(windows)] println!(\"{}\", lib::NAME); }
//- lib/src/lib.rs
pub const NAME: &str = \"for Windows\";",
    );
    packages.bundle(&[]).expect(0, &["for Windows"]);
    let said = packages.bundle(&["--target", "x86_64-unknown-linux-gnu", "--no-verify"]);
    assert!(!said.expect(0, &["For x86_64-unknown-linux-gnu only"]).stdout.contains("Windows"));
    packages.bundle(&["--target", "nowhere"]).expect(2, &["nowhere"]);
}

#[test]
fn the_notices_of_the_code_that_stays_are_kept() {
    let packages = Packages::new(
        "//- bin/src/main.rs
fn main() { println!(\"{}\", lib::used::ONE); }
//- lib/LICENSE-MIT crlf
Copyright (c) 2020 First Author

Permission is granted, so long as
this notice stays.
//- lib/NOTICE
Holds work from elsewhere.
//- lib/src/lib.rs
// A comment that is no notice.
pub mod used;
pub mod idle;
//- lib/src/used.rs
/*
 * Copyright 2021 Second Author
 */
pub const ONE: u8 = 1;
//- lib/src/idle.rs
// Copyright 2022 Third Author
pub const TWO: u8 = 2;",
    );
    let notices = [
        "// Copyright (c) 2020 First Author\n",
        "so long as this notice stays.",
        "Holds work from elsewhere.",
        "Copyright 2021 Second Author",
    ];
    for flags in [&[][..], &["--minify"]] {
        let source = packages.bundle(flags).expect(0, &notices).stdout;
        assert!(!source.contains("Third"), "{source}");
        assert_eq!(source.contains("no notice"), flags.is_empty(), "{source}");
    }
}

/// The array's length tells the two impls apart, and pruning does not read it.
#[test]
fn a_pruned_bundle_that_does_not_compile_gives_way_to_the_whole_one() {
    let packages = Packages::new(
        "//- bin/src/main.rs
fn main() { println!(\"{}\", lib::Size::size(&[Default::default(); 2])); }
//- bin/testdata/bin/a.in
//- bin/testdata/bin/a.out
2
//- lib/src/lib.rs
#[derive(Clone, Copy, Default)]
pub struct Cell;
pub trait Size { fn size(&self) -> u8; }
impl Size for [u8; 1] { fn size(&self) -> u8 { 1 } }
impl Size for [Cell; 2] { fn size(&self) -> u8 { 2 } }",
    );
    let ours = "the fault is the bundler's";
    let whole = packages.bundle(&["--minify"]).expect(0, &[ours, "right on 1 case"]).stdout;
    let most = (whole.len() - 1).to_string();
    packages.bundle(&["--max-bytes", &most]).expect(1, &[ours, "over the limit"]);
    let tests = packages.manifest.replace("Cargo.toml", "testdata/bin");
    xtask(&["judge", &tests, &packages.manifest]).expect(0, &[ours]);
}

//! `cargo xtask bundle`'s flags and files.

use crate::support::{read, write, xtask};
use crate::Packages;

const HELLO: &str = "//- bin/src/main.rs\n// Says hello.\nfn main() { println!(\"hello\"); }\n";

#[test]
fn the_solvers_bundles_are_small_repeatable_and_hold_only_their_own_engine() {
    for (solver, has_fire) in [("boj3197", false), ("boj4179", true), ("boj5427", true)] {
        let arguments = ["bundle", solver, "--stdout"];
        let source = xtask(&arguments).expect(0, &["with 0 warnings, right on"]).stdout;
        assert_eq!(source.contains("mod fire"), has_fire);
        assert!(!source.contains("#[test]"));
        assert!(source.find("fn main") < source.find("mod grid_core"));
        assert_eq!(xtask(&[&arguments[..], &["--no-verify"]].concat()).stdout, source);
        assert!(source.len() <= 128 << 10, "{solver} is {} bytes as written", source.len());
        xtask(&[&arguments[..], &["--minify", "--max-bytes", "65536"]].concat()).expect(0, &[]);
    }
}

#[test]
fn a_bundle_is_as_written_unless_it_must_be_minified_to_fit() {
    let kept = "/// Twice.\npub fn twice(x: u8) -> u8 {\n    // Why.\n    x  *  2 // How.\n}\n";
    let library = format!("//! All of it.\n{kept}\n// Gone.\npub fn idle() {{}} // Gone too.\n");
    let fixture = format!(
        "//- bin/src/main.rs\nfn main() {{ lib::twice(1); }}\n//- lib/src/lib.rs\n{library}"
    );
    let packages = Packages::new(&fixture);
    let bundle = |most: usize| packages.bundle(&["--max-bytes", &most.to_string()]);
    let written = bundle(1000).expect(0, &[kept, "//! All of it."]).stdout;
    assert!(!written.contains("Gone"), "{written}");
    assert!(!bundle(written.len()).expect(0, &[kept]).stderr.contains("minified"));
    let minified = bundle(written.len() - 1).expect(0, &["minified to fit", "{x*2}"]).stdout;
    bundle(minified.len() - 1).expect(1, &["even when minified"]);
}

#[test]
fn a_solver_named_for_boj_has_its_limit_unless_a_flag_says_otherwise() {
    let program = format!("// {}\nfn main() {{}}\n", "x".repeat(200_000));
    let folder = crate::support::unpack(&format!(
        "//- Cargo.toml\n[package]\nname = 'own'\nedition = '2021'\n\
         //- src/bin/boj1000.rs\n{program}//- src/bin/other.rs\n{program}"
    ));
    for (line, part) in [
        ("boj1000", " bytes, not verified"),
        ("boj1000 --judge kattis", "limit of 131072"),
        ("boj1000 --max-bytes 999", "limit of 999"),
        ("other", "limit of 65536"),
    ] {
        folder.alone(&format!("bundle --no-verify {line}")).expect(0, &[part]);
    }
}

#[test]
fn a_failure_leaves_the_earlier_bundle_untouched_and_says_that_it_is_old() {
    let packages = Packages::new(HELLO);
    let bundle = |flags: &[&str]| packages.bundle_to_file(flags);
    let old = "bin.rs is old";
    assert!(!bundle(&["--max-bytes", "20"]).expect(1, &[]).stderr.contains(old));
    assert_eq!(bundle(&[]).expect(0, &["bin.rs"]).stdout, "");
    let earlier = read(packages.path("out/bin.rs"));
    assert!(earlier.contains("// Says hello."));

    bundle(&["--max-bytes", "20"]).expect(1, &["--max-bytes", old]);
    bundle(&["--rustc", "no-such-rustc"]).expect(2, &["no-such-rustc", old]);
    write(packages.path("bin/testdata/bin/a.in"), "");
    write(packages.path("bin/testdata/bin/a.out"), "goodbye");
    bundle(&["--minify"]).expect(1, &["a.in", "WA", old]);
    write(packages.path("bin/src/main.rs"), "fn main() {\n    let x: u8 = \"\";\n}");
    bundle(&[]).expect(1, &["main.rs:2", "mismatched types", old]);
    assert_eq!(read(packages.path("out/bin.rs")), earlier);
}

#[test]
fn a_users_own_file_is_never_replaced() {
    let packages = Packages::new(HELLO);
    let released = "// Bundled by `cargo xtask bundle`: bin, Rust 2021.\n";
    let (below, mention) =
        (format!("// Mine.\n{released}"), "// Bundled by `cargo xtask bundle`, then tuned.\n");
    for text in ["mine", &below, mention] {
        let own = write(packages.path("out/bin.rs"), text);
        packages.bundle_to_file(&["--no-verify"]).expect(2, &["exists"]);
        assert_eq!(read(own), text);
    }
    let earlier = write(packages.path("out/bin.rs"), released);
    for _ in 0..2 {
        packages.bundle_to_file(&["--no-verify"]).expect(0, &[]);
    }
    assert!(read(earlier).contains("fn main"));
}

#[test]
fn an_unclear_choice_of_package_is_an_error() {
    xtask(&["bundle", "--stdout"]).expect(2, &["boj3197, boj4179, boj5427"]);
    xtask(&["bundle", "boj1"]).expect(2, &["boj3197, boj4179, boj5427"]);
}

#[test]
fn code_that_cannot_be_bundled_matters_only_if_it_is_kept() {
    let library = "//- lib/src/lib.rs\npub const L: u32 = line!();";
    let packages = Packages::new(&format!("{HELLO}use lib as _;\n{library}"));
    packages.bundle(&[]).expect(0, &[]);
    packages.bundle(&["--no-prune"]).expect(1, &["lib.rs:1", "line!"]);
}

#[test]
fn a_syntax_error_is_reported_at_the_line_to_mend() {
    for (code, message) in [
        ("fn main() {\n    let _ = (\"é\", 2;\n}", "main.rs:2: this `(` is closed by a `}`"),
        ("fn main() {\n    let _ = [1,\n    2);\n}", "main.rs:2: this `[` is closed by a `)`"),
        ("fn main() {\n}\n}", "main.rs:3: this `}` closes nothing"),
        ("fn main() {\n    \"text;\n}", "main.rs:2: unclosed"),
        ("fn main() {\n    let _ = 1\n    // Next.\n    let _ = 2;\n}", "main.rs:2: expected `;`"),
        ("fn main() {}\nfn last()\n", "main.rs:2: unexpected end"),
    ] {
        Packages::new(&format!("//- bin/src/main.rs\n{code}")).bundle(&[]).expect(1, &[message]);
    }
}

//! The plain solutions that `bench` compares the solvers with. They are the solvers' own examples,
//! built in as text because an installed xtask has no workspace to read them from.

use anyhow::Result;
use grids::models::Model;
use judge::program::{BuildOptions, Program};

pub fn solution(model: &Model) -> Option<Result<Program>> {
    let source = match model.name {
        "boj4179" => include_str!("../../crates/boj4179/examples/plain4179.rs"),
        "boj5427" => include_str!("../../crates/boj5427/examples/plain5427.rs"),
        "boj3197" => include_str!("../../crates/boj3197/examples/plain3197.rs"),
        _ => return None,
    };
    Some(Program::from_rust(source, &BuildOptions::default()))
}

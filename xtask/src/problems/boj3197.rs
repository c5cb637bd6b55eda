use super::{swans, Cases, Problem};

pub const PROBLEM: Problem = Problem {
    name: "boj3197",
    symbols: &['.', 'X', 'L'],
    width_first: false,
    cases: Cases::One,
    longest_side: 1500,
    rules: &swans::RULES,
};

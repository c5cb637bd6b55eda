use super::{fire, Cases, Problem};

pub const PROBLEM: Problem = Problem {
    name: "boj4179",
    symbols: &['.', '#', 'J', 'F'],
    width_first: false,
    cases: Cases::OneOrCounted,
    longest_side: 1000,
    rules: &fire::RULES,
};

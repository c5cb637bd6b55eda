use super::{fire, Cases, Problem};

pub const PROBLEM: Problem = Problem {
    name: "boj5427",
    symbols: &['.', '#', '@', '*'],
    width_first: true,
    cases: Cases::Counted { most: 100 },
    longest_side: 1000,
    rules: &fire::RULES,
};

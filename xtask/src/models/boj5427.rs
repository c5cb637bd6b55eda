use super::{fire, Cases, Model};

pub const MODEL: Model = Model {
    name: "boj5427",
    symbols: &['.', '#', '@', '*'],
    width_first: true,
    cases: Cases::Counted { most: 100 },
    longest_side: 1000,
    rules: &fire::RULES,
};

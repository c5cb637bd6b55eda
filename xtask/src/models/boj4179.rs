use super::{fire, Cases, Model};

pub const MODEL: Model = Model {
    name: "boj4179",
    symbols: &['.', '#', 'J', 'F'],
    width_first: false,
    cases: Cases::OneOrCounted,
    longest_side: 1000,
    rules: &fire::RULES,
};

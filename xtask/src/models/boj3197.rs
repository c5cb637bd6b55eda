use super::{swans, Cases, Model};

pub const MODEL: Model = Model {
    name: "boj3197",
    symbols: &['.', 'X', 'L'],
    width_first: false,
    cases: Cases::One,
    longest_side: 1500,
    rules: &swans::RULES,
};

//! Compares an output with the answer, token by token. The flags are those of the default output
//! validator of Kattis's problem package format, and two of our own for comparing lines.

use super::boj;
use anyhow::{bail, Context, Result};
use serde::de::IntoDeserializer;
use serde::{Deserialize, Serialize};
use std::str::FromStr;

/// How a problem compares outputs where nothing else says how.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    Tokens,
    Boj,
    /// Byte for byte.
    Exact,
    /// Tokens, in either letter case.
    AnyCase,
}

impl FromStr for Rule {
    type Err = serde::de::value::Error;

    fn from_str(name: &str) -> Result<Rule, Self::Err> {
        Rule::deserialize(name.into_deserializer())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Blanks {
    #[default]
    Ignored,
    AsOnBoj,
    /// Each line must have the same tokens.
    SameLineEnds,
    /// Each line must have the same blanks too. CRLF is a line end, and the last one is optional.
    SameLines,
    Exact,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    ignores_case: bool,
    blanks: Blanks,
    absolute_error: Option<f64>,
    relative_error: Option<f64>,
}

/// Where two texts part, as offsets into each. One that has ended gives its length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    pub in_output: usize,
    pub in_answer: usize,
    /// The tokens all agree.
    pub is_in_blanks: bool,
}

struct Piece<'a> {
    at: usize,
    text: &'a [u8],
}

impl Comparison {
    pub fn of(rule: Rule) -> Comparison {
        Comparison::default().under(rule)
    }

    /// With the same tolerances.
    pub fn under(self, rule: Rule) -> Comparison {
        let blanks = match rule {
            Rule::Tokens | Rule::AnyCase => Blanks::Ignored,
            Rule::Boj => Blanks::AsOnBoj,
            Rule::Exact => Blanks::Exact,
        };
        Comparison { blanks, ignores_case: rule == Rule::AnyCase, ..self }
    }

    pub fn largest_tolerance(self) -> f64 {
        self.absolute_error.unwrap_or(0.0).max(self.relative_error.unwrap_or(0.0))
    }

    pub fn minding(blanks: Blanks) -> Comparison {
        Comparison { blanks, ..Comparison::default() }
    }

    pub fn with_absolute_error(self, error: f64) -> Comparison {
        Comparison { absolute_error: Some(error), ..self }
    }

    pub fn with_relative_error(self, error: f64) -> Comparison {
        Comparison { relative_error: Some(error), ..self }
    }

    pub fn with_tolerance(self, error: f64) -> Comparison {
        self.with_absolute_error(error).with_relative_error(error)
    }

    pub fn from_flags(flags: &[String]) -> Result<Comparison> {
        let mut comparison = Comparison { ignores_case: true, ..Comparison::default() };
        let mut words = flags.iter();
        while let Some(flag) = words.next() {
            let mut error = || {
                let value = words.next().and_then(|word| number(word.as_bytes()));
                value
                    .filter(|error| *error >= 0.0)
                    .with_context(|| format!("{flag} needs a number"))
            };
            match flag.as_str() {
                "case_sensitive" => comparison.ignores_case = false,
                "space_change_sensitive" => comparison.blanks = Blanks::Exact,
                "same_lines" => comparison.blanks = Blanks::SameLines,
                "same_line_ends" => comparison.blanks = Blanks::SameLineEnds,
                "float_absolute_tolerance" => comparison.absolute_error = Some(error()?),
                "float_relative_tolerance" => comparison.relative_error = Some(error()?),
                "float_tolerance" => comparison = comparison.with_tolerance(error()?),
                _ => bail!("the default output validator has no flag {flag:?}"),
            }
        }
        Ok(comparison)
    }

    pub fn flags(self) -> Vec<String> {
        let mut flags = Vec::new();
        flags.extend((!self.ignores_case).then(|| "case_sensitive".into()));
        match self.blanks {
            Blanks::Exact => flags.push("space_change_sensitive".into()),
            Blanks::SameLines => flags.push("same_lines".into()),
            Blanks::SameLineEnds => flags.push("same_line_ends".into()),
            Blanks::Ignored | Blanks::AsOnBoj => {}
        }
        for (kind, error) in [("absolute", self.absolute_error), ("relative", self.relative_error)]
        {
            flags.extend(
                error
                    .iter()
                    .flat_map(|error| [format!("float_{kind}_tolerance"), format!("{error:e}")]),
            );
        }
        flags
    }

    pub fn first_difference(self, output: &[u8], answer: &[u8]) -> Option<Difference> {
        if output == answer {
            return None;
        }
        let by_tokens =
            Comparison { blanks: Blanks::Ignored, ..self }.differing_piece(output, answer);
        let [in_output, in_answer] = by_tokens.or_else(|| match self.blanks {
            Blanks::Ignored => None,
            Blanks::AsOnBoj => boj::first_difference(output, answer),
            Blanks::SameLineEnds => self.differing_line(Blanks::Ignored, output, answer),
            Blanks::SameLines => self.differing_line(Blanks::Exact, output, answer),
            Blanks::Exact => self.differing_piece(output, answer),
        })?;
        Some(Difference { in_output, in_answer, is_in_blanks: by_tokens.is_none() })
    }

    /// `blanks` says how those inside a line are compared.
    fn differing_line(self, blanks: Blanks, output: &[u8], answer: &[u8]) -> Option<[usize; 2]> {
        let (within, mut wanted_lines) = (Comparison { blanks, ..self }, lines(answer));
        for given in lines(output) {
            let Some(wanted) = wanted_lines.next() else { return Some([given.at, answer.len()]) };
            if let Some([in_given, in_wanted]) = within.differing_piece(given.text, wanted.text) {
                return Some([given.at + in_given, wanted.at + in_wanted]);
            }
        }
        wanted_lines.next().map(|wanted| [output.len(), wanted.at])
    }

    fn differing_piece(self, output: &[u8], answer: &[u8]) -> Option<[usize; 2]> {
        let (mut given, mut wanted) = (self.pieces(output), self.pieces(answer));
        loop {
            match (given.next(), wanted.next()) {
                (None, None) => return None,
                (Some(given), Some(wanted)) if self.agrees(given.text, wanted.text) => {}
                (given, wanted) => {
                    return Some([
                        given.map_or(output.len(), |piece| piece.at),
                        wanted.map_or(answer.len(), |piece| piece.at),
                    ])
                }
            }
        }
    }

    /// The tokens, and the runs of blanks between them if those matter.
    fn pieces(self, text: &[u8]) -> impl Iterator<Item = Piece<'_>> {
        let is_blank = |byte: u8| byte.is_ascii_whitespace() || byte == b'\x0b';
        let runs = text.chunk_by(move |&one, &next| is_blank(one) == is_blank(next));
        let placed = runs
            .scan(0, |at, text| Some(Piece { at: std::mem::replace(at, *at + text.len()), text }));
        placed.filter(move |piece| self.blanks == Blanks::Exact || !is_blank(piece.text[0]))
    }

    fn agrees(self, given: &[u8], wanted: &[u8]) -> bool {
        given == wanted
            || self.ignores_case && given.eq_ignore_ascii_case(wanted)
            || self.is_near(given, wanted).unwrap_or(false)
    }

    fn is_near(self, given: &[u8], wanted: &[u8]) -> Option<bool> {
        self.absolute_error.or(self.relative_error)?;
        let (given, wanted) = (number(given)?, number(wanted)?);
        let allowed = [self.absolute_error, self.relative_error.map(|error| error * wanted.abs())];
        // Reading the three decimals has rounded each, which must not put an error past its bound.
        let rounding = |error: f64| f64::EPSILON * (given.abs().max(wanted.abs()) + 2.0 * error);
        let is_within = |error: f64| (given - wanted).abs() <= error + rounding(error).min(error);
        Some(allowed.into_iter().flatten().any(is_within))
    }
}

/// As [`str::lines`] splits a text.
fn lines(text: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    text.split_inclusive(|&byte| byte == b'\n').scan(0, |at, line| {
        let text = line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")).unwrap_or(line);
        Some(Piece { at: std::mem::replace(at, *at + line.len()), text })
    })
}

/// `inf` and `nan` are words, and near nothing.
fn number(token: &[u8]) -> Option<f64> {
    std::str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_flag_does_what_kattis_says() {
        for (flags, output, answer, agrees) in [
            ("", "Yes \x0b 1\r\n\n", "YES\n1", true),
            ("", "1.0", "1", false),
            ("", "1 2", "1", false),
            ("case_sensitive", "Yes", "YES", false),
            ("space_change_sensitive", "a  b\n", "a b\n", false),
            ("space_change_sensitive", "a b", "a b\n", false),
            ("space_change_sensitive", "A b\n", "a b\n", true),
            ("float_tolerance 1e-6", "x 1000000.5 5e-7", "X 1000000 0", true),
            ("float_tolerance 1e-6", "1.00001", "1", false),
            (
                "float_tolerance 1e-6",
                "0.300001 0.299999 1000.001 -999.999",
                "0.3 0.3 1000 -1000",
                true,
            ),
            ("float_tolerance 1e-6", "0.30000100001", "0.3", false),
            (
                "float_absolute_tolerance 1e-6",
                "1000000.000001 99999.999999",
                "1000000 100000",
                true,
            ),
            ("float_absolute_tolerance 0", "9007199254740994", "9007199254740992", false),
            ("float_tolerance 1e-6", "nan", "1", false),
            ("float_relative_tolerance 1", "1", "inf", false),
            ("float_absolute_tolerance 1e-6", "1000000.5", "1000000", false),
            ("float_relative_tolerance 1e-6", "5e-7", "0", false),
        ] {
            let flags: Vec<String> = flags.split_whitespace().map(Into::into).collect();
            let comparison = Comparison::from_flags(&flags).unwrap();
            let difference = comparison.first_difference(output.as_bytes(), answer.as_bytes());
            assert_eq!(difference.is_none(), agrees, "{flags:?} {output:?}");
            assert!(Comparison::from_flags(&comparison.flags()).unwrap() == comparison);
        }
    }
}

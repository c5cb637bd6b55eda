//! Splits a line of a format into tokens, in the spellings that statements use.

#[derive(Clone, PartialEq)]
pub enum Token {
    Number(Decimal),
    Name(String),
    Text(String),
    Symbol(&'static str),
}

/// `units / 10^decimals`.
#[derive(Clone, Copy, PartialEq)]
pub struct Decimal {
    pub units: i128,
    pub decimals: u32,
}

pub const COMPARISONS: [&str; 6] = ["<=", ">=", "==", "!=", "<", ">"];
const SYMBOLS: [&str; 21] = [
    "<=", ">=", "==", "!=", "<", ">", "+", "-", "*", "/", "%", "^", "(", ")", "[", "]", ",", "|",
    ":", ".", "..",
];
/// Each symbol, and the other ways in which statements spell it. The empty one means nothing.
const SPELLINGS: [[&str; 2]; 15] = [
    ["<=", r"≤ ≦ ⩽ \le \leq \leqslant \leqq"],
    [">=", r"≥ ≧ ⩾ \ge \geq \geqslant \geqq"],
    ["<", r"＜ \lt"],
    [">", r"＞ \gt"],
    ["!=", r"≠ \ne \neq"],
    ["==", "="],
    ["*", r"× · ⋅ \times \cdot"],
    ["^", "**"],
    ["-", "− –"],
    ["|", r"∣ \lvert \rvert \vert"],
    ["(", r"{ \{ \lbrace ⌊ \lfloor"],
    [")", r"} \} \rbrace ⌋ \rfloor"],
    ["frac", r"\frac \dfrac"],
    ["%", r"\bmod"],
    ["", r"$ \( \) \left \right \, \quad \displaystyle"],
];
pub const THOUSANDS: &str =
    "a full stop in a number may part thousands or start decimals; write 100,000 or 100";
const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
const QUOTES: [char; 3] = ['"', '“', '”'];

pub fn tokens(line: &str) -> Result<Vec<Token>, String> {
    let line =
        line.replace(" _ ", "_").replace(" \\ ", " ").replace("\\ ", " ").replace("$ $", " ");
    let line = line.replace("\\min", " min").replace("\\max", " max");
    let (mut tokens, mut rest) = (Vec::new(), line.trim());
    while let Some(first) = rest.chars().next() {
        if first.is_ascii_digit() {
            tokens.push(Token::Number(number(&mut rest)?));
            // As in `2n`.
            tokens.extend(rest.starts_with(char::is_alphabetic).then_some(Token::Symbol("*")));
        } else if SUPERSCRIPTS.contains(&first) {
            let digits = take_while(&mut rest, |character| SUPERSCRIPTS.contains(&character));
            let value = |digit| SUPERSCRIPTS.iter().position(|&known| known == digit);
            let digits = digits.chars().filter_map(value);
            let units = digits.take(9).fold(0, |number, digit| 10 * number + digit as i128);
            tokens.extend([Token::Symbol("^"), Token::Number(Decimal { units, decimals: 0 })]);
        } else if first.is_alphabetic() || first == '_' {
            tokens.push(Token::Name(name(&mut rest)));
        } else if QUOTES.contains(&first) {
            let (text, after) =
                rest[first.len_utf8()..].split_once(QUOTES).ok_or("a quote is not closed")?;
            tokens.push(Token::Text(text.into()));
            rest = after;
        } else {
            let symbol = symbol(&mut rest)?;
            tokens.extend((!symbol.is_empty()).then_some(Token::Symbol(symbol)));
        }
        rest = rest.trim_start();
    }
    Ok(tokens)
}

fn take_while<'a>(rest: &mut &'a str, is_wanted: impl Fn(char) -> bool) -> &'a str {
    let (taken, after) =
        rest.split_at(rest.find(|character| !is_wanted(character)).unwrap_or(rest.len()));
    *rest = after;
    taken
}

/// A subscript in braces becomes part of the name, so `a_{i,j}` is `a_ij`.
fn name(rest: &mut &str) -> String {
    let is_in_name =
        |next: char| (next.is_alphanumeric() || next == '_') && !SUPERSCRIPTS.contains(&next);
    let mut name = take_while(rest, is_in_name).to_owned();
    let braced = rest.strip_prefix('{').and_then(|inside| inside.split_once('}'));
    if let Some((subscript, after)) = braced.filter(|_| name.ends_with('_')) {
        name += &subscript.replace([',', ' '], "");
        *rest = after;
    }
    name
}

fn symbol(rest: &mut &str) -> Result<&'static str, String> {
    let letters = rest
        .strip_prefix('\\')
        .map_or("", |mut command| take_while(&mut command, |letter| letter.is_ascii_alphabetic()));
    let others = SPELLINGS.into_iter().flat_map(|[symbol, spellings]| {
        spellings.split(' ').map(move |spelling| [spelling, symbol])
    });
    // A command of TeX's counts only whole, or `\cdots` would be read as `\cdot`.
    let fits =
        |[spelling, _]: &[&str; 2]| rest.starts_with(spelling) && spelling.len() > letters.len();
    let all = others.chain(SYMBOLS.map(|symbol| [symbol, symbol]));
    let Some([spelling, symbol]) = all.filter(fits).max_by_key(|[text, _]| text.len()) else {
        let unknown: String = rest.chars().take(1 + letters.len()).collect();
        return Err(format!("`{}` means nothing here", crate::report::escape_controls(&unknown)));
    };
    *rest = &rest[spelling.len()..];
    Ok(symbol)
}

/// Takes a number such as `100,000`, `0.5` and `2e5`.
fn number(rest: &mut &str) -> Result<Decimal, String> {
    let is_digit = |character: char| character.is_ascii_digit();
    let mut digits = take_while(rest, is_digit).to_owned();
    let mut after = |mark: &str, fits: fn(&str) -> bool| {
        let mut beyond = rest.strip_prefix(mark)?;
        let taken = Some(take_while(&mut beyond, is_digit))
            .filter(|taken| !taken.is_empty() && fits(taken))?;
        *rest = beyond;
        Some(taken)
    };
    let separators = [",", " ", "\\,", "{,}", "\u{2009}", "\u{202f}"];
    while let Some(group) = separators.iter().find_map(|mark| after(mark, |group| group.len() == 3))
    {
        digits += group;
    }
    let fraction = after(".", |_| true).unwrap_or_default();
    if after(".", |group| group.len() == 3).is_some() {
        return Err(THOUSANDS.into());
    }
    // Three digits are kept as they are, so that `100.000` can be told from 100.
    let fraction = if fraction.len() == 3 { fraction } else { fraction.trim_end_matches('0') };
    let mut exponent = |mark| after(mark, |digits| digits.len() < 3)?.parse::<i32>().ok();
    let exponent = exponent("e").or_else(|| exponent("E")).or_else(|| Some(-exponent("e-")?));
    let shift = exponent.unwrap_or(0) - fraction.len() as i32;
    let units = format!("{digits}{fraction}{}", "0".repeat(shift.max(0) as usize)).parse().ok();
    let units = units.filter(|&units| units <= 10i128.pow(36) && shift >= -18).ok_or(TOO_LARGE)?;
    Ok(Decimal { units, decimals: (-shift).max(0) as u32 })
}

pub const TOO_LARGE: &str =
    "a number may be up to 10^36, with up to 18 decimals; a longer one is a word, as in `x matches [1-9][0-9]{0,99}`";

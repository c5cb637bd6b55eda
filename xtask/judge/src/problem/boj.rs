//! The ways to name a problem of the Baekjoon Online Judge.

const ADDRESSES: [&str; 2] = ["acmicpc.net/problem/", "boj.kr/"];

/// The number in `1600`, `boj1600` or a problem's address.
pub fn number(word: &str) -> Option<u32> {
    digits(word).or_else(|| in_name(word)).or_else(|| in_address(word))
}

pub fn in_name(name: &str) -> Option<u32> {
    digits(name.strip_prefix("boj")?)
}

/// The number that a file's stem or a folder's name starts with, as in `1600`, `BOJ_1600` and
/// BaekjoonHub's `1600. title`. Codeforces's `1600A` and a date have none.
pub fn in_title(title: &str) -> Option<u32> {
    let title = title.to_lowercase().replace('번', ".");
    let prefixed = ["boj", "baekjoon", "백준"].iter().find_map(|prefix| title.strip_prefix(prefix));
    let is_separator = |letter: char| !letter.is_alphanumeric();
    let start = prefixed.map_or(&title[..], |rest| rest.trim_start_matches(is_separator));
    let (number, rest) = start.split_at(start.find(is_separator).unwrap_or(start.len()));
    // After a full stop comes a title, which may be anything.
    let next =
        rest.trim_start_matches(['_', '-', ' ']).split(is_separator).next().unwrap_or_default();
    let is_year = number.len() == 4 && number.starts_with("20") && rest.starts_with(['-', ' ']);
    let is_another_kind =
        is_year || !next.is_empty() && next.trim_end_matches(char::is_numeric).len() <= 1;
    digits(number).filter(|number| {
        (1000..100_000).contains(number) && (prefixed.is_some() || !is_another_kind)
    })
}

pub fn in_address(address: &str) -> Option<u32> {
    let mut rest = address.trim();
    for start in ["https://", "http://", "www."] {
        rest = rest.strip_prefix(start).unwrap_or(rest);
    }
    let rest = ADDRESSES.iter().find_map(|start| rest.strip_prefix(start))?;
    digits(rest.split(['/', '?', '#']).next()?)
}

fn digits(word: &str) -> Option<u32> {
    word.parse().ok().filter(|_| word.bytes().all(|byte| byte.is_ascii_digit()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_spelling_gives_the_number() {
        for word in ["1600", "boj1600", "https://www.acmicpc.net/problem/1600/?x#y", "boj.kr/1600"]
        {
            assert_eq!(super::number(word), Some(1600), "{word}");
        }
        for word in ["boj", "+1", "./1600", "1600.cpp", "https://example.org/boj.kr/1600"] {
            assert_eq!(super::number(word), None, "{word}");
        }
    }

    #[test]
    fn a_title_gives_its_number() {
        for title in
            ["1600", "boj1600", "BOJ_1600_2", "1600_monkey", "1600번", "1600.\u{2005}2048 (Easy)"]
        {
            assert_eq!(super::in_title(title), Some(1600), "{title}");
        }
        for title in
            ["1600A", "1600_a", "1850-A1-Critics", "2024 ICPC", "2024_01_05", "12", "abc1600"]
        {
            assert_eq!(super::in_title(title), None, "{title}");
        }
    }
}

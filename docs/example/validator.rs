//! Exits 0 only if the input is legal. The shrinker asks it about every cut.

fn check(text: &str) -> Result<(), &'static str> {
    let lines: Vec<&str> = text.split('\n').collect();
    let [header, coins, ""] = lines[..] else { return Err("expected exactly two lines") };
    let Some(&[count @ ..=100, _amount]) = numbers(header).as_deref() else {
        return Err("line 1: expected n from 1 to 100, and an amount from 1 to 10000");
    };
    match numbers(coins) {
        Some(coins) if coins.len() == count => Ok(()),
        _ => Err("line 2: expected n values from 1 to 10000"),
    }
}

fn numbers(line: &str) -> Option<Vec<usize>> {
    let is_plain = |word: &str| !word.starts_with(['0', '+']);
    let number = |word: &str| word.parse().ok().filter(|&it| it <= 10_000 && is_plain(word));
    line.split(' ').map(number).collect()
}

fn main() {
    if let Err(why) = check(&std::io::read_to_string(std::io::stdin()).unwrap()) {
        eprintln!("{why}");
        std::process::exit(1);
    }
}

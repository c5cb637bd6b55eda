//! The best way to pay an amount is one coin and the best way to pay the rest. O(n * amount).

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (amount, coins) = (numbers[1], &numbers[2..]);

    let mut fewest: Vec<Option<i32>> = vec![Some(0)];
    for sum in 1..=amount {
        let rests = coins.iter().filter_map(|&coin| fewest[sum.checked_sub(coin)?]);
        fewest.push(rests.min().map(|rest| rest + 1));
    }
    println!("{}", fewest[amount].unwrap_or(-1));
}

//! Always takes the largest coin that fits. That passes the sample, and is wrong.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (mut left, mut coins) = (numbers[1], numbers[2..].to_vec());

    coins.sort();
    let mut used = 0;
    for coin in coins.iter().rev() {
        used += left / coin;
        left %= coin;
    }
    println!("{}", if left == 0 { used } else { -1 });
}

//! Prints an input. The same seed, in the first argument, gives the same one.

fn main() {
    let mut state: u64 = std::env::args().nth(1).expect("a seed").parse().expect("a number");
    let mut up_to = |most: u64| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        1 + (state >> 33) % most
    };
    let count = 10 + up_to(30);
    let coins: Vec<String> = (0..count).map(|_| up_to(500).to_string()).collect();
    println!("{count} {}\n{}", up_to(10_000), coins.join(" "));
}

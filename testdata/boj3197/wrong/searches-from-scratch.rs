// TLE: right, but the swan swims the whole lake again every day.

fn beside(at: usize, width: usize, cells: usize) -> impl Iterator<Item = usize> {
    let ways = [at.wrapping_sub(width), at + width, at.wrapping_sub(1), at + 1].into_iter();
    ways.filter(move |&next| {
        next < cells && (next / width == at / width || next % width == at % width)
    })
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let width: usize = input.split_whitespace().nth(1).unwrap().parse().unwrap();
    let mut lake: Vec<u8> = input.lines().skip(1).flat_map(str::bytes).collect();
    let swans: Vec<usize> = (0..lake.len()).filter(|&at| lake[at] == b'L').collect();
    let mut water: Vec<usize> = (0..lake.len()).filter(|&at| lake[at] != b'X').collect();
    for day in 0u32.. {
        let (mut seen, mut stack) = (vec![false; lake.len()], vec![swans[0]]);
        while let Some(at) = stack.pop() {
            for next in beside(at, width, lake.len()) {
                if lake[next] != b'X' && !std::mem::replace(&mut seen[next], true) {
                    stack.push(next);
                }
            }
        }
        if seen[swans[1]] {
            return println!("{}", day);
        }
        for at in std::mem::take(&mut water) {
            for next in beside(at, width, lake.len()) {
                if lake[next] == b'X' {
                    lake[next] = b'.';
                    water.push(next);
                }
            }
        }
    }
}

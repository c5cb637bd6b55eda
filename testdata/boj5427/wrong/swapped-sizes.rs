// WA: the header is read as `rows columns`, as in 4179.

const NEVER: u32 = u32::MAX;

fn spread(grid: &[u8], width: usize, source: u8, fire: &[u32]) -> Vec<u32> {
    let mut times: Vec<u32> = grid.iter().map(|&it| if it == source { 0 } else { NEVER }).collect();
    let mut queue: Vec<usize> = (0..grid.len()).filter(|&at| times[at] == 0).collect();
    let mut head = 0;
    while let Some(&at) = queue.get(head) {
        head += 1;
        for next in [at.wrapping_sub(width), at + width, at.wrapping_sub(1), at + 1] {
            let beside =
                next < grid.len() && (next / width == at / width || next % width == at % width);
            if beside && grid[next] != b'#' && times[next] == NEVER && times[at] + 1 < fire[next] {
                times[next] = times[at] + 1;
                queue.push(next);
            }
        }
    }
    times
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = input.split_whitespace().skip(1);
    while let (Some(a), Some(b)) = (words.next(), words.next()) {
        let [height, width]: [usize; 2] = [a, b].map(|side| side.parse().unwrap());
        let grid: Vec<u8> = words.by_ref().take(height).flat_map(str::bytes).collect();
        let fire = spread(&grid, width, b'*', &vec![NEVER; grid.len()]);
        let runner = spread(&grid, width, b'@', &fire);
        let on_rim = |&at: &usize| {
            at < width || at / width == height - 1 || at % width == 0 || at % width == width - 1
        };
        match (0..grid.len()).filter(on_rim).map(|at| runner[at]).min() {
            Some(time) if time != NEVER => println!("{}", time + 1),
            _ => println!("IMPOSSIBLE"),
        }
    }
}

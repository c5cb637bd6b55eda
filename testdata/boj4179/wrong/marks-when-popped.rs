// MLE: a cell is marked when it leaves the queue, so it is queued once for every shortest route.

use std::collections::VecDeque;

const NEVER: u32 = u32::MAX;

fn beside(at: usize, width: usize, cells: usize) -> impl Iterator<Item = usize> {
    let ways = [at.wrapping_sub(width), at + width, at.wrapping_sub(1), at + 1].into_iter();
    ways.filter(move |&next| {
        next < cells && (next / width == at / width || next % width == at % width)
    })
}

fn fire_times(grid: &[u8], width: usize) -> Vec<u32> {
    let mut times: Vec<u32> = grid.iter().map(|&it| if it == b'F' { 0 } else { NEVER }).collect();
    let mut queue: VecDeque<usize> = (0..grid.len()).filter(|&at| times[at] == 0).collect();
    while let Some(at) = queue.pop_front() {
        for next in beside(at, width, grid.len()) {
            if grid[next] != b'#' && times[next] == NEVER {
                times[next] = times[at] + 1;
                queue.push_back(next);
            }
        }
    }
    times
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let words: Vec<&str> = input.split_whitespace().collect();
    let (width, grid) = (words[2].len(), words[2..].concat().into_bytes());
    let (fire, mut seen) = (fire_times(&grid, width), vec![false; grid.len()]);
    let start = grid.iter().position(|&it| it == b'J').unwrap();
    let mut queue = VecDeque::from([(start / width, start % width, 0)]);
    while let Some((row, column, minute)) = queue.pop_front() {
        let at = row * width + column;
        seen[at] = true;
        if row == 0 || column == 0 || column == width - 1 || at + width >= grid.len() {
            return println!("{}", minute + 1);
        }
        for next in [at - width, at + width, at - 1, at + 1] {
            if grid[next] != b'#' && !seen[next] && minute + 1 < fire[next] {
                queue.push_back((next / width, next % width, minute + 1));
            }
        }
    }
    println!("IMPOSSIBLE");
}

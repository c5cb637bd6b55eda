//! A search a move at a time that stops at the goal, on a flat board with a fence two wide.

use crate::scanner::Scanner;
use std::fmt::Write;

pub fn answer(input: &mut Scanner) -> String {
    let mut output = String::new();
    let (mut fresh, mut front, mut next) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..input.size() {
        let side = input.size();
        let width = side + 2;
        let mut square = || (input.size() + 2) * width + input.size() + 2;
        let (knight, goal) = (square(), square());
        fresh.clear();
        fresh.resize((side + 5) * width, false);
        (0..side).for_each(|row| fresh[(row + 2) * width + 2..][..side].fill(true));
        fresh[knight] = false;
        front.clear();
        front.push(knight as u32);
        let mut moves = 0;
        while fresh[goal] && !front.is_empty() {
            next.clear();
            for at in front.iter().map(|&at| at as usize) {
                for gap in [width - 2, width + 2, 2 * width - 1, 2 * width + 1] {
                    for to in [at - gap, at + gap] {
                        if fresh[to] {
                            fresh[to] = false;
                            next.push(to as u32);
                        }
                    }
                }
            }
            std::mem::swap(&mut front, &mut next);
            moves += 1;
        }
        writeln!(output, "{}", if fresh[goal] { -1 } else { moves }).unwrap();
    }
    output
}

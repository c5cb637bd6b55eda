//! Dijkstra's search with a ring of buckets for a queue, on a flat fenced grid.

use crate::scanner::Scanner;
use std::fmt::Write;

fn least_sum(digits: &mut [u8], width: usize, goal: usize, ring: &mut [Vec<u32>; 16]) -> usize {
    ring.iter_mut().for_each(Vec::clear);
    let mut sum = usize::from(std::mem::take(&mut digits[width]) - b'0');
    ring[sum].push(width as u32);
    loop {
        while let Some(at) = ring[sum % 16].pop() {
            let at = at as usize;
            if at == goal {
                return sum;
            }
            for to in [at - width, at + width, at - 1, at + 1] {
                if digits[to] != 0 {
                    ring[(sum + usize::from(digits[to] - b'0')) % 16].push(to as u32);
                    digits[to] = 0;
                }
            }
        }
        sum += 1;
    }
}

pub fn answer(input: &mut Scanner) -> String {
    let (mut output, mut digits, mut ring) = (String::new(), Vec::new(), Default::default());
    for case in 1.. {
        let side = input.size();
        if side == 0 {
            break;
        }
        let width = side + 1;
        digits.clear();
        digits.resize((side + 2) * width, 0);
        for row in 1..=side {
            digits[row * width..][..side].fill_with(|| input.byte());
        }
        let sum = least_sum(&mut digits, width, side * width + side - 1, &mut ring);
        writeln!(output, "Problem {case}: {sum}").unwrap();
    }
    output
}

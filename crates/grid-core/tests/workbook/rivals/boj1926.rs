//! A flood with a stack, on a flat fenced grid that is its own visited table.

use crate::scanner::Scanner;

pub fn answer(input: &mut Scanner) -> String {
    let (rows, columns) = (input.size(), input.size());
    let width = columns + 1;
    let mut painted = vec![false; (rows + 2) * width];
    for row in 1..=rows {
        painted[row * width..][..columns].fill_with(|| input.byte() == b'1');
    }
    let (mut count, mut largest, mut stack) = (0, 0, Vec::new());
    for first in width..(rows + 1) * width {
        if !painted[first] {
            continue;
        }
        painted[first] = false;
        stack.push(first as u32);
        let mut area = 0;
        while let Some(at) = stack.pop() {
            let at = at as usize;
            area += 1;
            for to in [at - width, at + width, at - 1, at + 1] {
                if painted[to] {
                    painted[to] = false;
                    stack.push(to as u32);
                }
            }
        }
        count += 1;
        largest = largest.max(area);
    }
    format!("{count}\n{largest}\n")
}

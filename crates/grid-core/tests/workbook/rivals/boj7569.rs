//! A search a day at a time, on a flat fenced grid that is its own visited table.

use crate::scanner::Scanner;

pub fn answer(input: &mut Scanner) -> String {
    let (columns, rows, layers) = (input.size(), input.size(), input.size());
    let (width, area) = (columns + 1, (columns + 1) * (rows + 1));
    let mut unripe = vec![false; (layers + 2) * area];
    let (mut today, mut tomorrow, mut left) = (Vec::new(), Vec::new(), 0);
    for layer in 1..=layers {
        for first in (0..rows).map(|row| layer * area + row * width) {
            for (cell, at) in unripe[first..first + columns].iter_mut().zip(first as u32..) {
                let tomato = input.number();
                *cell = tomato == 0;
                left += usize::from(tomato == 0);
                if tomato == 1 {
                    today.push(at);
                }
            }
        }
    }
    let mut days = 0;
    while left > 0 && !today.is_empty() {
        for at in today.iter().map(|&at| at as usize) {
            for to in [at - area, at + area, at - width, at + width, at - 1, at + 1] {
                if unripe[to] {
                    unripe[to] = false;
                    tomorrow.push(to as u32);
                }
            }
        }
        left -= tomorrow.len();
        days += 1;
        std::mem::swap(&mut today, &mut tomorrow);
        tomorrow.clear();
    }
    format!("{}\n", if left == 0 { days } else { -1 })
}

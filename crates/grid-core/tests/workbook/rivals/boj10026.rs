//! Two floods with a stack, on flat fenced grids that are their own visited tables.

use crate::scanner::Scanner;

fn regions(mut colours: Vec<u8>, width: usize) -> usize {
    let (mut count, mut stack) = (0, Vec::new());
    for first in width..colours.len() - width {
        let colour = std::mem::take(&mut colours[first]);
        if colour == 0 {
            continue;
        }
        count += 1;
        stack.push(first as u32);
        while let Some(at) = stack.pop() {
            let at = at as usize;
            for to in [at - width, at + width, at - 1, at + 1] {
                if colours[to] == colour {
                    colours[to] = 0;
                    stack.push(to as u32);
                }
            }
        }
    }
    count
}

pub fn answer(input: &mut Scanner) -> String {
    let side = input.size();
    let width = side + 1;
    let mut colours = vec![0; (side + 2) * width];
    for row in 1..=side {
        colours[row * width..][..side].copy_from_slice(input.row(side));
    }
    let alike = colours.iter().map(|&colour| if colour == b'G' { b'R' } else { colour }).collect();
    format!("{} {}\n", regions(colours, width), regions(alike, width))
}

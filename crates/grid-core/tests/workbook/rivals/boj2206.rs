//! A search a step at a time that enters a cell again only with its wall still to break.

use crate::scanner::Scanner;

const WALL: u8 = 1;
const SEEN_BROKEN: u8 = 2;
const SEEN_WHOLE: u8 = 4;

pub fn answer(input: &mut Scanner) -> String {
    let (rows, columns) = (input.size(), input.size());
    let width = columns + 1;
    let mut cells = vec![SEEN_WHOLE | SEEN_BROKEN; (rows + 2) * width];
    for row in 1..=rows {
        let text = input.row(columns);
        cells[row * width..].iter_mut().zip(text).for_each(|(cell, digit)| *cell = digit - b'0');
    }
    let goal = rows * width + columns - 1;
    cells[width] = SEEN_WHOLE | SEEN_BROKEN;
    // Each entry is twice a cell's index, plus 1 once the wall is broken.
    let (mut front, mut next, mut length) = (vec![2 * width as u32], Vec::new(), 1);
    while cells[goal] <= WALL && !front.is_empty() {
        for &entry in &front {
            let (at, broken) = (entry as usize / 2, entry % 2 == 1);
            for to in [at - width, at + width, at - 1, at + 1] {
                let cell = cells[to];
                if broken && cell == 0 {
                    cells[to] = SEEN_BROKEN;
                    next.push(2 * to as u32 + 1);
                } else if !broken && cell < SEEN_WHOLE {
                    cells[to] = SEEN_WHOLE | SEEN_BROKEN;
                    next.push(2 * to as u32 + u32::from(cell & WALL));
                }
            }
        }
        std::mem::swap(&mut front, &mut next);
        next.clear();
        length += 1;
    }
    format!("{}\n", if cells[goal] > WALL { length } else { -1 })
}

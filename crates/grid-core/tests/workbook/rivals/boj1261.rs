//! A 0-1 search with two stacks, on a flat fenced grid that is its own visited table.

use crate::scanner::Scanner;

pub fn answer(input: &mut Scanner) -> String {
    let (columns, rows) = (input.size(), input.size());
    let width = columns + 1;
    let mut cells = vec![0; (rows + 2) * width];
    for row in 1..=rows {
        cells[row * width..][..columns].copy_from_slice(input.row(columns));
    }
    let goal = rows * width + columns - 1;
    cells[width] = 0;
    let (mut free, mut paid, mut broken) = (vec![width as u32], Vec::new(), 0);
    loop {
        while let Some(at) = free.pop() {
            let at = at as usize;
            if at == goal {
                return format!("{broken}\n");
            }
            for to in [at - width, at + width, at - 1, at + 1] {
                match std::mem::take(&mut cells[to]) {
                    b'0' => free.push(to as u32),
                    b'1' => paid.push(to as u32),
                    _ => {}
                }
            }
        }
        std::mem::swap(&mut free, &mut paid);
        broken += 1;
    }
}

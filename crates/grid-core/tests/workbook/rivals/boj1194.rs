//! A search a move at a time, with a word for each cell that says which key rings have been there.

use crate::scanner::Scanner;

pub fn answer(input: &mut Scanner) -> String {
    let (rows, columns) = (input.size(), input.size());
    let width = columns + 1;
    let mut cells = vec![b'#'; (rows + 2) * width];
    for row in 1..=rows {
        cells[row * width..][..columns].copy_from_slice(input.row(columns));
    }
    let start = cells.iter().position(|&cell| cell == b'0').unwrap();
    let mut seen = vec![0_u64; cells.len()];
    seen[start] = 1;
    // Each entry is 64 times a cell's index, plus the keys.
    let (mut front, mut next, mut moves) = (vec![64 * start as u32], Vec::new(), 1);
    while !front.is_empty() {
        for &entry in &front {
            let (at, held) = (entry as usize / 64, entry % 64);
            for to in [at - width, at + width, at - 1, at + 1] {
                let keys = match cells[to] {
                    b'#' => continue,
                    b'1' => return format!("{moves}\n"),
                    key @ b'a'..=b'f' => held | 1 << (key - b'a'),
                    door @ b'A'..=b'F' if held >> (door - b'A') & 1 == 0 => continue,
                    _ => held,
                };
                if seen[to] >> keys & 1 == 0 {
                    seen[to] |= 1 << keys;
                    next.push(64 * to as u32 + keys);
                }
            }
        }
        std::mem::swap(&mut front, &mut next);
        next.clear();
        moves += 1;
    }
    "-1\n".into()
}

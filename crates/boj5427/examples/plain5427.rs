//! BOJ 5427 with two breadth-first searches. The first finds when the fire gets to each cell. The
//! second is the runner's, who may enter a cell only before that minute. O(cells).

use std::collections::VecDeque;

type Building = Vec<Vec<u8>>;
const NEVER: u32 = u32::MAX;

/// The minute in which each cell is reached from those that hold `start`, in reading order. A cell
/// can be entered only before its deadline.
fn arrivals(building: &Building, start: u8, deadlines: &[u32]) -> Vec<u32> {
    let (height, width) = (building.len(), building[0].len());
    let cells = (0..height).flat_map(|row| (0..width).map(move |column| (row, column)));
    let mut queue: VecDeque<_> =
        cells.filter(|&(row, column)| building[row][column] == start).collect();
    let mut minutes = vec![NEVER; height * width];
    queue.iter().for_each(|(row, column)| minutes[row * width + column] = 0);
    while let Some((row, column)) = queue.pop_front() {
        let minute = minutes[row * width + column] + 1;
        for (down, right) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            let (row, column) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
            if row < height && column < width && building[row][column] != b'#' {
                let cell = row * width + column;
                if minutes[cell] == NEVER && minute < deadlines[cell] {
                    minutes[cell] = minute;
                    queue.push_back((row, column));
                }
            }
        }
    }
    minutes
}

fn escape(building: &Building) -> Option<u32> {
    let (height, width) = (building.len(), building[0].len());
    let fire = arrivals(building, b'*', &vec![NEVER; height * width]);
    let runner = arrivals(building, b'@', &fire);
    let sides = runner.chunks(width).flat_map(|row| [&row[0], &row[width - 1]]);
    let rim = sides.chain(&runner[..width]).chain(&runner[(height - 1) * width..]);
    // Stepping off the rim takes one more minute.
    rim.min().filter(|&&minute| minute != NEVER).map(|minute| minute + 1)
}

fn read_building<'a>(lines: &mut impl Iterator<Item = &'a str>) -> Option<Building> {
    let (width, height) = lines.next()?.split_once(char::is_whitespace)?;
    let (width, height) = (width.parse().ok()?, height.trim().parse().ok()?);
    let rows: Building =
        lines.take(height).map(|row| row.replace(char::is_whitespace, "").into()).collect();
    let is_whole = rows.len() == height && rows.iter().all(|row| row.len() == width);
    let count = |symbol| rows.iter().flatten().filter(|&&cell| cell == symbol).count();
    let [walls, floor, fires, runners] = b"#.*@".map(count);
    (is_whole && runners == 1 && walls + floor + fires + runners == height * width).then_some(rows)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let input = std::io::read_to_string(std::io::stdin())?;
    let lines = input.trim_start_matches('\u{feff}').lines().map(str::trim);
    let mut lines = lines.filter(|line| !line.is_empty());
    let count = lines.next().and_then(|line| line.parse::<u32>().ok());
    for _ in 0..count.ok_or("expected a case count")? {
        let building =
            read_building(&mut lines).ok_or("expected WIDTH HEIGHT, then rows of #.* and one @")?;
        println!(
            "{}",
            escape(&building).map_or("IMPOSSIBLE".into(), |minutes| minutes.to_string())
        );
    }
    if lines.next().is_some() {
        eprintln!("warning: ignored text after the last grid");
    }
    Ok(())
}

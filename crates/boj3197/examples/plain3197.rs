//! BOJ 3197 with two queues, the water's and a swan's. Each keeps the ice that it met for tomorrow,
//! when that ice is water, so no day searches a cell again. O(cells).

type Lake = Vec<Vec<u8>>;
type Cell = (usize, usize);

/// Visits all the water that `queue` leads to, and returns the ice that stopped it.
fn swim(lake: &Lake, seen: &mut [Vec<bool>], mut queue: Vec<Cell>) -> Vec<Cell> {
    let mut ice = Vec::new();
    while let Some((row, column)) = queue.pop() {
        for (down, right) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            let (row, column) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
            if row < lake.len() && column < lake[0].len() && !seen[row][column] {
                seen[row][column] = true;
                match lake[row][column] {
                    b'X' => ice.push((row, column)),
                    _ => queue.push((row, column)),
                }
            }
        }
    }
    ice
}

fn days_until_meeting(mut lake: Lake) -> u32 {
    let (rows, columns) = (lake.len(), lake[0].len());
    let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    let mut water: Vec<Cell> = cells.filter(|&(row, column)| lake[row][column] != b'X').collect();
    let mut swan = water.clone();
    swan.retain(|&(row, column)| lake[row][column] == b'L');
    let (goal_row, goal_column) = swan.remove(1);
    let mut seen_by_swan = vec![vec![false; columns]; rows];
    let mut seen_by_water = seen_by_swan.clone();
    water.iter().for_each(|&(row, column)| seen_by_water[row][column] = true);
    let mut day = 0;
    loop {
        swan = swim(&lake, &mut seen_by_swan, swan);
        if seen_by_swan[goal_row][goal_column] {
            return day;
        }
        water = swim(&lake, &mut seen_by_water, water);
        water.iter().for_each(|&(row, column)| lake[row][column] = b'.');
        day += 1;
    }
}

fn read_lake<'a>(lines: &mut impl Iterator<Item = &'a str>) -> Option<Lake> {
    let (rows, columns) = lines.next()?.split_once(char::is_whitespace)?;
    let (rows, columns) = (rows.parse().ok()?, columns.trim().parse().ok()?);
    let lake: Lake =
        lines.take(rows).map(|row| row.replace(char::is_whitespace, "").into()).collect();
    let is_whole = lake.len() == rows && lake.iter().all(|row| row.len() == columns);
    let count = |symbol| lake.iter().flatten().filter(|&&cell| cell == symbol).count();
    let [ice, water, swans] = b"X.L".map(count);
    (is_whole && swans == 2 && ice + water + swans == rows * columns).then_some(lake)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let input = std::io::read_to_string(std::io::stdin())?.to_ascii_uppercase();
    let lines = input.trim_start_matches('\u{feff}').lines().map(str::trim);
    let mut lines = lines.filter(|line| !line.is_empty());
    let lake = read_lake(&mut lines).ok_or("expected ROWS COLUMNS, then rows of X. and two L")?;
    println!("{}", days_until_meeting(lake));
    if lines.next().is_some() {
        eprintln!("warning: ignored text after the last grid");
    }
    Ok(())
}

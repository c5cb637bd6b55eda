//! BOJ 4179 with two queues, the fire's and the runner's, which take turns a minute at a time. The
//! fire goes first, so the runner never enters a cell that catches in the same minute. O(cells).

type Maze = Vec<Vec<u8>>;
type Cell = (usize, usize);

fn find(maze: &Maze, symbol: u8) -> Vec<Cell> {
    let cells = (0..maze.len()).flat_map(|row| (0..maze[0].len()).map(move |column| (row, column)));
    cells.filter(|&(row, column)| maze[row][column] == symbol).collect()
}

/// Takes the floor beside the cells of `queue`, and returns it as the next minute's queue. A taken
/// cell becomes a wall, because whoever comes second can never overtake the first.
fn spread(maze: &mut Maze, queue: Vec<Cell>) -> Vec<Cell> {
    let mut next = Vec::new();
    for (row, column) in queue {
        for (down, right) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            let (row, column) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
            if row < maze.len() && column < maze[0].len() && maze[row][column] == b'.' {
                maze[row][column] = b'#';
                next.push((row, column));
            }
        }
    }
    next
}

fn escape(mut maze: Maze) -> Option<u32> {
    let (bottom, right) = (maze.len() - 1, maze[0].len() - 1);
    let on_rim =
        |&(row, column): &Cell| row == 0 || column == 0 || row == bottom || column == right;
    let (mut fire, mut runner, mut minute) = (find(&maze, b'F'), find(&maze, b'J'), 1);
    while !runner.is_empty() {
        if runner.iter().any(on_rim) {
            return Some(minute);
        }
        fire = spread(&mut maze, fire);
        runner = spread(&mut maze, runner);
        minute += 1;
    }
    None
}

fn read_maze<'a>(lines: &mut impl Iterator<Item = &'a str>) -> Option<Maze> {
    let (rows, columns) = lines.next()?.split_once(char::is_whitespace)?;
    let (rows, columns) = (rows.parse().ok()?, columns.trim().parse().ok()?);
    let maze: Maze =
        lines.take(rows).map(|row| row.replace(char::is_whitespace, "").into()).collect();
    let is_whole = maze.len() == rows && maze.iter().all(|row| row.len() == columns);
    let count = |symbol| maze.iter().flatten().filter(|&&cell| cell == symbol).count();
    let [walls, floor, fires, runners] = b"#.FJ".map(count);
    (is_whole && runners == 1 && walls + floor + fires + runners == rows * columns).then_some(maze)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let input = std::io::read_to_string(std::io::stdin())?.to_ascii_uppercase();
    let lines = input.trim_start_matches('\u{feff}').lines().map(str::trim);
    let mut lines = lines.filter(|line| !line.is_empty()).peekable();
    // UVa 11624 is the same problem with a case count first.
    let count = lines.next_if(|line| line.parse::<u32>().is_ok()).unwrap_or("1");
    for _ in 0..count.parse::<u32>()? {
        let maze =
            read_maze(&mut lines).ok_or("expected ROWS COLUMNS, then rows of #.F and one J")?;
        println!("{}", escape(maze).map_or("IMPOSSIBLE".into(), |minutes| minutes.to_string()));
    }
    if lines.next().is_some() {
        eprintln!("warning: ignored text after the last grid");
    }
    Ok(())
}

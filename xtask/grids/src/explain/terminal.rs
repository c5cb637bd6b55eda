//! The replay as tables. Colour only repeats what the symbols say.

use super::replay::Replay;
use super::theme::{Paint, Wording};
use crate::models::{answer_text, Grid, Index, Kind, Model, Times};
use anstyle::{AnsiColor, Style};

const WIDTH: usize = 120;
const MOST_ROWS: usize = 60;
const GAP: usize = 4;

const ROUTE: Style = AnsiColor::Cyan.on_default().bold();
const DECISIVE: Style = AnsiColor::Yellow.on_default().bold().invert();
const WALL: Style = Style::new().dimmed();

/// A titled table whose lines all look `width` wide.
struct Panel {
    width: usize,
    lines: Vec<String>,
}

pub fn view(problem: &Model, replay: &Replay) -> String {
    let size = replay.grid.size;
    let mut text =
        format!("Answer: {}\n{}\n\n", answer_text(replay.answer), replay.story.join("\n"));
    let panels = if size.rows <= MOST_ROWS && size.columns <= WIDTH {
        panels(problem, replay)
    } else {
        Vec::new()
    };
    if panels.is_empty() || panels.iter().any(|panel| panel.width > WIDTH) {
        return text
            + &format!(
                "At {size} the grid is too large to print. The `--html` page shows it all."
            );
    }
    // As many side by side as fit, keeping the tables of times together if they can be.
    let fits = |panels: &[Panel]| {
        panels.iter().map(|panel| panel.width + GAP).sum::<usize>() <= WIDTH + GAP
    };
    let together =
        (1..=panels.len()).rev().find(|&count| fits(&panels[panels.len() - count..])).unwrap_or(1);
    for shelf in panels.rchunks(together).rev() {
        for line in 0..=size.rows {
            let parts: Vec<&str> = shelf.iter().map(|panel| panel.lines[line].as_str()).collect();
            text = text + parts.join(&" ".repeat(GAP)).trim_end() + "\n";
        }
        text.push('\n');
    }
    text + &legend(replay)
}

fn panels(problem: &Model, replay: &Replay) -> Vec<Panel> {
    let (grid, theme) = (&replay.grid, replay.theme);
    let map = |index| match replay.route.iter().position(|&step| step == index) {
        _ if replay.decisive.contains(&index) => '!',
        _ if replay.seam.contains(&index) => '+',
        Some(step) if grid.cells[index] != Kind::Actor => arrow(replay, step),
        _ => problem.symbols[grid.cells[index] as usize],
    };
    let table = |(wording, times): (&Wording, &Times)| {
        let missing = |index: Index| if grid.cells[index] == Kind::Wall { "#" } else { "-" };
        panel(replay, wording.title, |index| {
            times.at(index).map_or(missing(index).into(), |time| time.to_string())
        })
    };
    let mut panels = vec![
        panel(replay, "route", |index| map(index).into()),
        table((&theme.spread, &replay.spread)),
    ];
    panels.extend(theme.reach.iter().zip(&replay.reach).map(table));
    panels
}

/// Points to the next cell, or from the last one off the grid.
fn arrow(Replay { grid, route, decisive, .. }: &Replay, step: usize) -> char {
    let here = route[step];
    let toward = |next: Index| match [grid.row(next) == grid.row(here), next > here] {
        [true, true] => '>',
        [true, false] => '<',
        [false, true] => 'v',
        [false, false] => '^',
    };
    route
        .get(step + 1)
        .or(decisive.first())
        .map_or_else(|| way_out(grid, here), |&next| toward(next))
}

fn way_out(grid: &Grid, exit: Index) -> char {
    match [grid.row(exit), grid.column(exit)] {
        [0, _] => '^',
        [_, 0] => '<',
        [row, _] if row + 1 == grid.size.rows => 'v',
        _ => '>',
    }
}

fn panel(replay: &Replay, title: &str, text_of: impl Fn(Index) -> String) -> Panel {
    let grid = &replay.grid;
    let digits = grid.indices().map(|index| text_of(index).len()).max().unwrap_or(1);
    let used = grid.size.columns * (digits + 1) - 1;
    let width = used.max(title.len());
    let cell = |index: Index| {
        let style = match grid.cells[index] {
            _ if replay.decisive.contains(&index) => DECISIVE,
            _ if replay.route.contains(&index) => ROUTE,
            Kind::Wall => WALL,
            _ => Style::new(),
        };
        format!("{style}{:>digits$}{style:#}", text_of(index))
    };
    let line = |row| {
        let cells: Vec<String> =
            (0..grid.size.columns).map(|column| cell(grid.index(row, column))).collect();
        cells.join(" ") + &" ".repeat(width - used)
    };
    Panel {
        width,
        lines: [format!("{title:width$}")]
            .into_iter()
            .chain((0..grid.size.rows).map(line))
            .collect(),
    }
}

fn legend(replay: &Replay) -> String {
    let mut keys = Vec::new();
    if !replay.route.is_empty() {
        keys.push("^ v < > the route".to_owned());
    }
    if !replay.decisive.is_empty() {
        keys.extend(replay.theme.key(Paint::Decisive).map(|key| format!("! {}", key.label)));
    }
    if !replay.seam.is_empty() {
        keys.extend(replay.theme.key(Paint::Seam).map(|key| format!("+ {}", key.label)));
    }
    if !replay.theme.opens {
        keys.push("# wall   - never".into());
    }
    keys.join("   ")
}

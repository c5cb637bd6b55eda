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
    let may_fit = size.rows <= MOST_ROWS && size.columns <= WIDTH;
    let panels = if may_fit { panels(problem, replay) } else { Vec::new() };
    if !may_fit || panels.iter().any(|panel| panel.width > WIDTH) {
        let refusal = format!("At {size} the grid is too large to print.");
        return format!("{text}{refusal} The `--html` page shows it all.");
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
    let route = panel(replay, "route", |index| map(index).into());
    let times =
        [(&theme.spread, &replay.spread)].into_iter().chain(theme.reach.iter().zip(&replay.reach));
    [route].into_iter().chain(times.map(table)).collect()
}

/// Points to the next cell, or from the last one off the grid.
fn arrow(Replay { grid, route, decisive, .. }: &Replay, step: usize) -> char {
    let here = route[step];
    let Some(&next) = route.get(step + 1).or(decisive.first()) else { return way_out(grid, here) };
    match [grid.row(next) == grid.row(here), next > here] {
        [true, true] => '>',
        [true, false] => '<',
        [false, true] => 'v',
        [false, false] => '^',
    }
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
        let cells = (0..grid.size.columns).map(|column| cell(grid.index(row, column)));
        Vec::from_iter(cells).join(" ") + &" ".repeat(width - used)
    };
    let mut lines = vec![format!("{title:width$}")];
    lines.extend((0..grid.size.rows).map(line));
    Panel { width, lines }
}

fn legend(replay: &Replay) -> String {
    let mut keys = Vec::new();
    if !replay.route.is_empty() {
        keys.push("^ v < > the route".to_owned());
    }
    let marks = [('!', Paint::Decisive, &replay.decisive), ('+', Paint::Seam, &replay.seam)];
    for (symbol, paint, cells) in marks {
        let key = replay.theme.legend.iter().find(|key| key.paint == paint && !cells.is_empty());
        keys.extend(key.map(|key| format!("{symbol} {}", key.label)));
    }
    if !replay.theme.opens {
        keys.push("# wall   - never".into());
    }
    keys.join("   ")
}

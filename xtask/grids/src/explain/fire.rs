//! Why the runner gets out, or does not.

use super::replay::{place, Replay};
use super::theme::{Key, Paint, Theme, Wording};
use crate::models::fire::{distances, fire_times, nearest_exit, runner_times};
use crate::models::{Grid, Index, Kind, Times};
use judge::report::count;

const THEME: Theme = Theme {
    unit: "minute",
    kinds: &["floor", "wall", "start", "fire"],
    spread: Wording {
        title: "fire arrives",
        arrives: "fire in",
        never: "the fire never gets here",
    },
    reach: &[Wording {
        title: "runner arrives",
        arrives: "the runner in",
        never: "the runner never gets here",
    }],
    opens: false,
    legend: &[
        Key { paint: Paint::Untouched, colour: 0xf7f7f2, label: "floor" },
        Key { paint: Paint::Wall, colour: 0x6b6b6b, label: "wall" },
        Key { paint: Paint::Spread, colour: 0xe69f00, label: "burning" },
        Key { paint: Paint::Reached, colour: 0x56b4e9, label: "the runner could be here" },
        Key { paint: Paint::Route, colour: 0x004c80, label: "the route" },
        Key { paint: Paint::Decisive, colour: 0x882255, label: "the fire cuts the runner off" },
        Key { paint: Paint::Exit, colour: 0x00694b, label: "exit" },
        Key { paint: Paint::Actor, colour: 0x000000, label: "start" },
        Key { paint: Paint::Runner, colour: 0xffffff, label: "the runner" },
    ],
};

pub fn replay(grid: &Grid) -> Replay {
    let spread = fire_times(grid);
    let reach = runner_times(grid, &spread);
    let end = reach.latest().unwrap_or(0) + 1;
    let mut replay = Replay {
        grid: grid.clone(),
        theme: &THEME,
        answer: None,
        story: Vec::new(),
        spread,
        reach: vec![reach],
        route: Vec::new(),
        decisive: Vec::new(),
        exits: Vec::new(),
        seam: Vec::new(),
        join: None,
        end,
    };
    match nearest_exit(grid, &replay.reach[0]) {
        Some(exit) => tell_escape(&mut replay, exit),
        None => tell_failure(&mut replay, &distances(grid, grid.find(Kind::Actor))),
    }
    replay
}

fn tell_escape(replay: &mut Replay, exit: Index) {
    replay.route = replay.reach[0].route_to(&replay.grid, exit);
    let (minutes, door) = (replay.route.len(), place(&replay.grid, exit));
    (replay.answer, replay.end) = (Some(minutes as u32), minutes as u32);
    replay.story.push(match minutes {
        1 => format!("The runner starts on the rim, at {door}, and steps off in minute 1."),
        _ => format!(
            "The runner reaches the rim at {door} in minute {}, and steps off in the next.",
            minutes - 1
        ),
    });
    replay.story.push(match replay.spread.at(exit) {
        Some(minute) => format!("The fire gets there in minute {minute}."),
        None => "The fire never gets there.".into(),
    });
}

/// `unhindered` is the runner's times if there were no fire.
fn tell_failure(replay: &mut Replay, unhindered: &Times) {
    replay.exits = replay.grid.rim().filter(|&exit| unhindered.at(exit).is_some()).collect();
    replay.exits.sort_by_key(|&exit| unhindered.at(exit));
    match replay.exits.first() {
        Some(&nearest) => tell_lost_race(replay, unhindered, nearest),
        None => tell_no_exit(replay),
    }
}

/// The cells that the runner can get to before the fire does.
fn safe_cells(Replay { grid, reach, .. }: &Replay) -> impl Iterator<Item = Index> + '_ {
    grid.indices().filter(|&index| reach[0].at(index).is_some())
}

fn tell_no_exit(replay: &mut Replay) {
    let cells = count(safe_cells(replay).count(), "cell");
    let burning = safe_cells(replay).filter_map(|index| Some((replay.spread.at(index)?, index)));
    let Some((minute, last)) = burning.max() else {
        let story = format!("The runner is walled in, with {cells} and none on the rim.");
        return replay.story.push(story);
    };
    replay.story = vec![
        "Walls close every way to the rim, and the fire is inside them too.".into(),
        format!("The runner can get to {cells} ahead of the fire."),
        format!("The fire takes the last, at {}, in minute {minute}.", place(&replay.grid, last)),
    ];
    (replay.decisive, replay.end) = (vec![last], minute);
}

fn tell_lost_race(replay: &mut Replay, unhindered: &Times, nearest: Index) {
    let listed = replay.listed_exits().to_vec();
    let Replay { grid, story, spread, exits, .. } = replay;
    let race = |index| {
        let [fire, runner] =
            [spread.at(index), unhindered.at(index)].map(Option::unwrap_or_default);
        let needed = count(runner as usize, "minute");
        format!("{}: fire in minute {fire}, and the runner would need {needed}", place(grid, index))
    };
    let mut route = unhindered.route_to(grid, nearest);
    let safe =
        route.iter().zip(0..).take_while(|&(&index, minute)| !spread.by(index, minute)).count();
    story.push("The fire gets to every exit first, or in the same minute, which is as bad.".into());
    story.push(format!("The shortest route is cut off at {}.", race(route[safe])));
    story.extend(listed.iter().map(|&exit| format!("The exit at {}.", race(exit))));
    if exits.len() > listed.len() {
        story.push(format!("So it is at {}.", count(exits.len() - listed.len(), "more exit")));
    }
    replay.end = listed.iter().filter_map(|&exit| spread.at(exit)).fold(replay.end, u32::max);
    replay.decisive = vec![route[safe]];
    route.truncate(safe);
    replay.route = route;
}

//! Why the swans meet on the day they do, and no sooner.

use super::replay::{place, Key, Replay, Theme};
use crate::models::swans::{melt_days, reach_days, swans};
use crate::models::{Grid, Index, Times};
use crate::report::count;

const THEME: Theme = Theme {
    unit: "day",
    spread_title: "water from day",
    reach_title: "first swan from day",
    opens: true,
    legend: [
        Key { label: "ice", colour: 0xf2f5f7 },
        Key { label: "", colour: 0x6b6b6b },
        Key { label: "water", colour: 0x56b4e9 },
        Key { label: "the first swan's water", colour: 0x0072b2 },
        Key { label: "the route", colour: 0xf0e442 },
        Key { label: "the last ice on the route", colour: 0xd55e00 },
        Key { label: "swan", colour: 0x000000 },
    ],
};

pub fn replay(grid: &Grid) -> Replay {
    let ([swan, other], spread) = (swans(grid), melt_days(grid));
    let reach = reach_days(grid, &spread);
    let end = reach.at(other).expect("all ice melts in the end");
    let route = Times::spread(grid, [swan], |index, _| spread.by(index, end)).route_to(grid, other);
    let decisive: Vec<Index> =
        route.iter().copied().filter(|&index| end > 0 && spread.at(index) == Some(end)).collect();
    let (from, to, steps) = (place(grid, swan), place(grid, other), count(route.len() - 1, "step"));
    let mut story = vec![format!("On day {end} water joins {from} to {to}, in {steps}.")];
    story.push(match &decisive[..] {
        [] => "No ice has to melt.".into(),
        [only] => format!("The last ice on that route is at {}.", place(grid, *only)),
        [first, ..] => format!(
            "The last ice on that route is {} cells, the first at {}.",
            decisive.len(),
            place(grid, *first)
        ),
    });
    if let Some(before) = end.checked_sub(1) {
        let room = grid.indices().filter(|&index| reach.by(index, before)).count();
        story.push(format!(
            "On day {before} ice still shuts the first swan in {}.",
            count(room, "cell")
        ));
    }
    Replay {
        grid: grid.clone(),
        theme: &THEME,
        answer: Some(end),
        story,
        spread,
        reach,
        route,
        decisive,
        end,
    }
}

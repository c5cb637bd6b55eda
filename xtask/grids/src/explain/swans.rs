//! Why the swans meet on the day they do, and no sooner.

use super::replay::{patches, place, Replay};
use super::seam;
use super::theme::{Key, Paint, Theme, Wording};
use crate::models::swans::{melt_days, reach_days, swans};
use crate::models::{Grid, Index, Times};
use judge::report::count;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

const THEME: Theme = Theme {
    unit: "day",
    kinds: &["water", "ice at first", "swan"],
    spread: Wording { title: "water from day", arrives: "water from", never: "it never melts" },
    reach: &[
        Wording {
            title: "first swan from day",
            arrives: "the first swan from",
            never: "the first swan never gets here",
        },
        Wording {
            title: "second swan from day",
            arrives: "the second swan from",
            never: "the second swan never gets here",
        },
    ],
    opens: true,
    legend: &[
        Key { paint: Paint::Untouched, colour: 0xf2f5f7, label: "ice" },
        Key { paint: Paint::Spread, colour: 0xb3dbf3, label: "water" },
        Key { paint: Paint::Reached, colour: 0x0072b2, label: "the first swan's water" },
        Key { paint: Paint::ReachedBySecond, colour: 0x009e73, label: "the second swan's" },
        Key { paint: Paint::ReachedByBoth, colour: 0x21456b, label: "new to both as they meet" },
        Key { paint: Paint::Route, colour: 0xf0e442, label: "the route" },
        Key { paint: Paint::Decisive, colour: 0xd55e00, label: "the last ice on the route" },
        Key { paint: Paint::Seam, colour: 0xcc79a7, label: "other ice between its pools" },
        Key { paint: Paint::Actor, colour: 0x000000, label: "swan" },
    ],
};

pub fn replay(grid: &Grid) -> Replay {
    let (swans, spread) = (swans(grid), melt_days(grid));
    let reach = swans.map(|swan| reach_days(grid, &spread, swan));
    let end = reach[0].at(swans[1]).expect("all ice melts in the end");
    let route = route_through_least_ice(grid, &spread, swans, end);
    let decisive: Vec<Index> =
        route.iter().copied().filter(|&index| end > 0 && spread.at(index) == Some(end)).collect();
    let [from, to] = swans.map(|swan| place(grid, swan));
    let steps = count(route.len() - 1, "step");
    let mut seam = seam::find(grid, &spread, &route, end);
    let join = (end > 0).then(|| seam::describe(grid, &seam, decisive.len()));
    let crossed: HashSet<&Index> = decisive.iter().collect();
    seam.retain(|index| !crossed.contains(index));
    let mut story = vec![format!("On day {end} water joins {from} to {to}, in {steps}.")];
    story.push(tell_last_ice(grid, &decisive));
    story.extend(join.iter().map(|join| format!("That route's pools join {join}.")));
    if let Some(before) = end.checked_sub(1) {
        let room = |days: &Times| grid.indices().filter(|&index| days.by(index, before)).count();
        let (first, second) = (count(room(&reach[0]), "cell"), room(&reach[1]));
        story.push(format!("On day {before} ice still shuts the first swan in {first}, and the second in {second}."));
    }
    Replay {
        grid: grid.clone(),
        theme: &THEME,
        answer: Some(end),
        story,
        spread,
        reach: reach.into(),
        route,
        decisive,
        exits: Vec::new(),
        seam,
        join,
        end,
    }
}

fn tell_last_ice(grid: &Grid, ice: &[Index]) -> String {
    let Some(&first) = ice.first() else { return "No ice has to melt.".into() };
    let (cells, first) = (count(ice.len(), "cell"), place(grid, first));
    let whereabouts = match patches(grid, ice).count() {
        1 if ice.len() == 1 => format!(", at {first}"),
        1 => format!(", the first at {first}"),
        places => format!(" in {places} places, the first at {first}"),
    };
    format!("The last ice on that route is {cells}{whereabouts}. No route crosses less.")
}

/// A route that Dijkstra's search has yet to extend. Fields compare in order: ice before steps.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Swim {
    ice: u32,
    steps: u32,
    head: Index,
}

/// The shortest of the routes that cross the fewest cells which melt on `day`, in O(cells log cells).
/// A plain shortest route hugs the newly melted shore, and so hides which ice mattered.
fn route_through_least_ice(grid: &Grid, melt: &Times, swans: [Index; 2], day: u32) -> Vec<Index> {
    let [from, to] = swans;
    const UNSEEN: Index = Index::MAX;
    let mut came_from = vec![UNSEEN; grid.cells.len()];
    came_from[from] = from;
    let mut swims = BinaryHeap::from([Reverse(Swim { ice: 0, steps: 0, head: from })]);
    while came_from[to] == UNSEEN {
        let Reverse(Swim { ice, steps, head }) = swims.pop().expect("water joins the swans");
        for next in grid.beside(head) {
            // A cell costs the same from every side, so the first way into it is the best.
            if came_from[next] == UNSEEN && melt.by(next, day) {
                came_from[next] = head;
                let ice = ice + u32::from(melt.at(next) == Some(day));
                swims.push(Reverse(Swim { ice, steps: steps + 1, head: next }));
            }
        }
    }
    let earlier = |&index: &Index| (index != from).then(|| came_from[index]);
    let mut route: Vec<Index> = std::iter::successors(Some(to), earlier).collect();
    route.reverse();
    route
}

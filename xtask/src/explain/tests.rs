use super::replay::Paint;
use super::*;
use crate::models::tests::small_grids;
use crate::models::{self, Kind, Parser, Recipe, Size};

fn replay_of(name: &str, text: &str) -> Replay {
    let problem = models::find(name).unwrap();
    replay(problem, &Parser::new(problem, text.as_bytes()).next().unwrap().unwrap())
}

fn plain_view(name: &str, text: &str) -> String {
    let view = terminal::view(models::find(name).unwrap(), &replay_of(name, text));
    anstream::adapter::strip_str(&view).to_string()
}

#[test]
fn every_route_is_legal_and_as_long_as_the_answer() {
    for problem in models::ALL {
        for grid in small_grids(problem) {
            let Replay { answer, route, spread, theme, decisive, .. } = replay(problem, &grid);
            assert_eq!(answer, (problem.rules.simulate)(&grid));
            assert!(route.windows(2).all(|pair| grid.beside(pair[0]).any(|next| next == pair[1])));
            assert!(route.first().is_none_or(|&start| grid.cells[start] == Kind::Actor));
            if theme.opens {
                assert_eq!(route.last().copied(), grid.find(Kind::Actor).next_back());
                assert_eq!(route.iter().map(|&index| spread.at(index)).max(), Some(answer));
                assert_eq!(decisive.is_empty(), answer == Some(0));
                continue;
            }
            let is_safe =
                |(&index, minute)| grid.cells[index] != Kind::Wall && !spread.by(index, minute);
            assert!(route.iter().zip(0..).all(is_safe));
            let leaves = route.last().is_some_and(|&exit| grid.depth(exit) == 0);
            assert_eq!(leaves.then_some(route.len() as u32), answer);
            assert!(decisive.iter().all(|&cut| spread.by(cut, route.len() as u32)));
        }
    }
}

#[test]
fn terminal_views() {
    insta::assert_snapshot!(
        "escape",
        plain_view("boj5427", "1\n6 4\n######\n#*.@.#\n#.##..\n######\n")
    );
    insta::assert_snapshot!("tie", plain_view("boj4179", "4 5\n#####\n#J..#\n###..\n#F..#\n"));
    insta::assert_snapshot!("walled_in", plain_view("boj4179", "3 4\n###.\n#J#F\n###.\n"));
    insta::assert_snapshot!("swans", plain_view("boj3197", "3 7\nLXXXXXX\nXXX.XXX\nXXXXXXL\n"));
    insta::assert_snapshot!(
        "too_large",
        plain_view("boj3197", &format!("1 200\nL{}L", "X".repeat(198)))
    );
}

#[test]
fn a_title_cannot_break_out_of_the_page() {
    let (problem, title) = (models::find("boj4179").unwrap(), "</script><img src=x>{{script}}<!--");
    let page = page::page(title, problem, &replay_of("boj4179", "1 1\nJ")).unwrap();
    let data = page.split_once("application/json\">").unwrap().1.split_once('<').unwrap().0;
    assert_eq!(serde_json::from_str::<serde_json::Value>(data).unwrap()["title"], title);
}

#[test]
fn a_long_run_is_sampled_and_its_frames_add_up_to_the_end() {
    let problem = models::find("boj4179").unwrap();
    let shape = problem.rules.shapes.iter().find(|shape| shape.name == "snake-rows").unwrap();
    let grids = Recipe { problem, shape, size: Some(Size::square(301)), seed: 1, cases: 1 }.grids();
    let bytes = animation::gif(&replay(problem, &grids[0])).unwrap();
    let mut decoder = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
    let (mut picture, mut frames) = (vec![0; 301 * 301], 0);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let changes = picture
            .iter_mut()
            .zip(&*frame.buffer)
            .filter(|(_, &new)| Some(new) != frame.transparent);
        changes.for_each(|(old, &new)| *old = new);
        frames += 1;
    }
    assert_eq!(frames, 60);
    let paints = [picture[301 * 149 + 150], picture[301 * 150 + 150]];
    assert_eq!(paints, [Paint::Route as u8, Paint::Wall as u8]);
}

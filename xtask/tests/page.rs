//! The files that `cargo xtask explain` writes.

mod support;

use std::process::Command;
use support::{read, run, write, xtask};

const SAMPLE: &str = "testdata/boj4179/sample.in";

/// Uses the controls, and leaves what they showed in the title.
const DRIVER: &str = r#"<script>ready.then(() => {
  const seen = [], clock = () => seen.push(element("clock").textContent);
  element("forward").click(); clock();
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true })); clock();
  element("back").click(); clock();
  const colour = () => seen.push(context.getImageData(3 * scale + 1, scale + 1, 1, 1).data.join());
  colour();
  slider.value = 5; slider.dispatchEvent(new Event("input")); clock(); colour();
  const box = canvas.getBoundingClientRect();
  const at = { clientX: box.left + box.width * 3.5 / 7, clientY: box.top + box.height * 1.5 / 5 };
  canvas.dispatchEvent(new MouseEvent("mousemove", at)); seen.push(element("cell").textContent);
  element("play").click();
  setTimeout(() => { clock(); document.title = seen.join(" / "); }, 3000);
})</script>"#;

#[test]
#[ignore = "needs `chromium` on the PATH"]
fn the_page_steps_slides_plays_and_shows_times() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("replay.html");
    xtask(&["explain", "boj4179", SAMPLE, "--html", page.to_str().unwrap()]).expect(0, &[]);
    let driven = write(folder.path().join("driven.html"), &(read(page) + DRIVER));
    let flags = "--headless --disable-gpu --no-first-run --disable-background-networking \
                 --disable-component-update --disable-sync --virtual-time-budget=20000 --dump-dom";
    let mut chromium = Command::new("chromium");
    chromium.args(flags.split(' ')).arg(format!("--user-data-dir={}", folder.path().display()));
    if run(Command::new("id").arg("-u")).stdout.trim() == "0" {
        chromium.arg("--no-sandbox");
    }
    let seen = "minute 1 of 7 / minute 2 of 7 / minute 1 of 7 / 86,180,233,255 / minute 5 of 7 / 230,159,0,255 / \
                Row 2, column 4 (.): fire arrives 2, runner arrives 1 / minute 7 of 7";
    run(chromium.arg(driven)).expect(0, &[seen]);
}

#[test]
fn only_an_earlier_replay_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    for flag in ["--html", "--gif"] {
        let (fresh, own) =
            (folder.path().join(&flag[2..]), write(folder.path().join("own"), "mine"));
        for _ in 0..2 {
            xtask(&["explain", "boj4179", SAMPLE, flag, fresh.to_str().unwrap()])
                .expect(0, &["Answer: 7"]);
        }
        xtask(&["explain", "boj4179", SAMPLE, flag, &own]).expect(2, &["exists"]);
        assert_eq!(read(own), "mine");
    }
}

#[test]
fn explain_reads_what_the_solvers_read() {
    for problem in ["boj4179", "boj5427", "boj3197"] {
        let files = support::files_in(support::root().join("testdata").join(problem));
        for input in files.iter().filter(|path| path.extension().is_some_and(|it| it == "in")) {
            let said = xtask(&["explain", problem, input.to_str().unwrap()]);
            assert!(!said.stdout.contains('\x1b'), "colour, but this is no terminal");
            let answers =
                said.stdout.split_inclusive('\n').filter_map(|line| line.strip_prefix("Answer: "));
            match std::fs::read_to_string(input.with_extension("out")) {
                Ok(expected) => assert_eq!((said.code, answers.collect::<String>()), (0, expected)),
                Err(_) => drop(said.expect(2, &["error: line "])),
            }
        }
    }
}

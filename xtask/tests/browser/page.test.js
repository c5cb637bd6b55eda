// The replay page in each browser, driven by keys, the mouse and fingers.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { browserNames, DESKTOP, eventually, launch, LONG_NAME, pageOf, PHONE, Reader, SIDEWAYS, SMALL_PHONE } from "./support.js";

const [BLACK, WHITE] = [0x000000, 0xffffff];
const FIRE = { floor: 0xf7f7f2, burning: 0xe69f00, reached: 0x56b4e9, route: 0x004c80, cut: 0x882255, exit: 0x00694b };
const LAKE = { first: 0x0072b2, second: 0x009e73, route: 0xf0e442, lastIce: 0xd55e00, seam: 0xcc79a7 };

const moved = ({ x, y }, across, down) => ({ x: x + across, y: y + down });

function assertNear(point, expected, slack = 2) {
  const away = Math.hypot(point.x - expected.x, point.y - expected.y);
  assert.ok(away <= slack, `${JSON.stringify(point)} is not near ${JSON.stringify(expected)}`);
}

function assertInside({ left, top, right, bottom }, outer, name) {
  const isInside = left >= outer.left && top >= outer.top && right <= outer.right + 0.5 && bottom <= outer.bottom + 0.5;
  assert.ok(isInside, `${name} is out of view`);
}

const assertOnScreen = async (reader, selector, { width, height }) =>
  assertInside(await reader.box(selector), { left: 0, top: 0, right: width, bottom: height }, selector);

/** The cell is in the window, with nothing over it. */
async function assertInView(reader, row, column) {
  const top = await reader.page.evaluate(({ x, y }) => document.elementFromPoint(x, y)?.id, await reader.pointOf(row, column));
  assert.equal(top, "grid", `row ${row}, column ${column} is out of view`);
}

async function assertPainted(reader, [row, column], colour, reach = 0) {
  const colours = await reader.colours(await reader.pointOf(row, column), reach);
  assert.ok(colours[colour], `no ${colour.toString(16)} at row ${row}, column ${column}`);
}

/** `act` zooms in at the cell, which stays where it was. */
async function assertZoomsAt(reader, cell, act) {
  const [scale, { x, y }] = [await reader.scale(), await reader.pointOf(...cell)];
  await act({ x: Math.round(x), y: Math.round(y) });
  await eventually(async () => assert.ok((await reader.scale()) > 1.2 * scale));
  await reader.settle();
  assertNear(await reader.pointOf(...cell), { x, y }, (await reader.scale()) / scale + 1);
}

const CHECKS = [];
const check = (name, input, screen, run) => CHECKS.push({ name, input, screen, run });

for (const screen of [DESKTOP, PHONE, SIDEWAYS, SMALL_PHONE]) {
  for (const [input, rows, columns] of [["small", 17, 41], ["lake", 200, 300], ["maze", 1000, 1000]]) {
    check(`${input} and its controls fit ${screen.width}x${screen.height}`, input, screen, async (reader) => {
      await assertInView(reader, 1, 1);
      await assertInView(reader, rows, columns);
      const grid = await reader.box("#grid");
      await reader.press("End", ",");
      await reader.tap(await reader.middleOf("#grid"));
      assert.match(await reader.text("cell"), /^Row/);
      assert.deepEqual(await reader.box("#grid"), grid, "the text has moved the grid");
      const targets = ["#play", "#back", "#slider", "#forward", "#zoom-in", "#zoom-out", "label:has(#fit)", "label:has(#follow)"];
      for (const selector of [...targets, "#answer", "#now", "#cell"]) await assertOnScreen(reader, selector, screen);
      for (const selector of targets) {
        const { width, height } = await reader.box(selector);
        assert.ok(Math.min(width, height) >= 44, `${selector} is too small for a finger`);
      }
    });
  }
}

check("the lake shows each swan's water, the ice between, and then the join", "lake", DESKTOP, async (reader) => {
  await reader.press("End", "ArrowLeft");
  assert.equal(await reader.text("now"), "Day 41 of 42. Ice still parts the route's pools along a seam of 50 cells, in rows 1 to 25, columns 19 to 44.");
  await assertPainted(reader, [10, 10], LAKE.first);
  await assertPainted(reader, [150, 280], LAKE.second);
  await assertPainted(reader, [1, 43], LAKE.lastIce);
  assert.ok(!(await reader.colours())[LAKE.route]);
  await reader.press("End");
  assert.equal(await reader.text("now"), "Day 42 of 42. The route's pools join along a seam of 50 cells, in rows 1 to 25, columns 19 to 44.");
  const [near, all] = [await reader.colours(await reader.pointOf(1, 43), 25), await reader.colours()];
  assert.ok(near[LAKE.lastIce] > 50 && near[LAKE.route]);
  assert.equal(all[LAKE.lastIce], near[LAKE.lastIce], "there is more than one mark");
  await reader.press("0");
  assert.ok((await reader.colours(await reader.pointOf(1, 43), 15))[LAKE.lastIce] > 400, "the route hides the mark");
});

check("many marks hide neither swan nor the route", "slush", DESKTOP, async (reader) => {
  await reader.press("End");
  await assertPainted(reader, [1, 1], BLACK, 7);
  await assertPainted(reader, [200, 300], BLACK, 7);
  const lastIce = await reader.page.evaluate(async () => (await ready).replay.patches.flat());
  for (const index of lastIce.slice(5, -5).filter((_, order) => order % 4 === 0)) {
    await assertPainted(reader, [Math.floor(index / 300) + 1, (index % 300) + 1], LAKE.route, 1);
  }
});

check("unticking Fit makes cells readable, with their times in them", "maze", DESKTOP, async (reader) => {
  await reader.click("#slider");
  await reader.click("#fit");
  assert.ok((await reader.scale()) >= 40);
  const inRunner = await reader.colours(await reader.pointOf(...(await reader.placeIn("moment"))), 12);
  assert.ok(inRunner[WHITE] && Object.keys(inRunner).some((colour) => colour < 0x606060), "no dark digits on the runner");
  await reader.click("#fit");
  await assertInView(reader, 1000, 1000);
});

check("the wheel, a double click and the keys zoom", "maze", DESKTOP, async (reader) => {
  const { mouse } = reader.page;
  await assertZoomsAt(reader, [300, 700], async ({ x, y }) => {
    await mouse.move(x, y);
    await mouse.wheel({ deltaY: -240 });
  });
  assert.equal(await reader.isTicked("fit"), false);
  await assertZoomsAt(reader, [320, 680], ({ x, y }) => mouse.click(x, y, { count: 2 }));
  await reader.press(...Array(10).fill("+"));
  assert.ok((await reader.scale()) > 100);
  await assertInView(reader, 320, 680);
  await reader.press(...Array(10).fill("-"));
  assert.equal(await reader.isTicked("fit"), true);
});

check("dragging and Shift with an arrow pan, and cannot lose the grid", "lake", DESKTOP, async (reader) => {
  const { mouse, keyboard } = reader.page;
  await reader.click("#zoom-in");
  const [before, from] = [await reader.pointOf(50, 50), await reader.middleOf("#grid")];
  await mouse.move(from.x, from.y);
  await mouse.down();
  await mouse.move(from.x - 150, from.y - 90, { steps: 5 });
  await mouse.up();
  await mouse.move(from.x, from.y);
  await reader.settle();
  assertNear(await reader.pointOf(50, 50), moved(before, -150, -90));
  await keyboard.down("Shift");
  await reader.press(...Array(12).fill("ArrowRight"), ...Array(12).fill("ArrowDown"));
  await keyboard.up("Shift");
  await assertInView(reader, 200, 300);
});

check("the runner is marked, named and followed", "maze", DESKTOP, async (reader) => {
  await reader.click("#slider");
  assert.match(await reader.text("now"), /^Minute 5\d{4} of 112235\. The runner is at row/);
  const start = await reader.placeIn("moment");
  await assertInView(reader, ...start);
  assert.ok((await reader.colours(await reader.pointOf(...start), 20))[BLACK] > 100);
  await reader.click("#follow");
  await reader.click("#play");
  await eventually(async () => assert.notDeepEqual(await reader.placeIn("moment"), start));
  await reader.click("#play");
  assert.match(await reader.text("clock"), /^Minute 5\d{4} /, "too fast to follow");
  assertNear(await reader.pointOf(...(await reader.placeIn("moment"))), await reader.middleOf("#grid"));
  await reader.press("End");
  await assertPainted(reader, [1, 556], WHITE);
  const middle = await reader.middleOf("#grid");
  await reader.swipe([middle, moved(middle, 60, 0)]);
  assert.equal(await reader.isTicked("follow"), false);
});

check("the keyboard alone reads out cells", "tie", DESKTOP, async (reader) => {
  await reader.tabTo("grid");
  assert.equal(await reader.text("cell"), "Row 2, column 2 (start): fire in minute 6; the runner in minute 0.");
  await reader.press("ArrowDown");
  assert.equal(await reader.text("cell"), "Row 3, column 2 (wall): nothing gets through.");
  await reader.press("ArrowDown", "ArrowDown", "ArrowRight", ".");
  assert.equal(await reader.text("cell"), "Row 4, column 3 (floor): fire in minute 1; the runner never gets here.");
  assert.equal(await reader.text("clock"), "Minute 1 of 4.");
  await reader.press("Escape", "ArrowRight");
  assert.equal(await reader.text("clock"), "Minute 2 of 4.");
});

check("the view goes with the cursor", "small", PHONE, async (reader) => {
  await reader.tabTo("grid");
  await reader.press("0", ...Array(25).fill("ArrowRight"));
  assert.deepEqual(await reader.placeIn("cell"), [5, 41]);
  await assertInView(reader, 5, 41);
});

check("stepping repaints, and a cut shows once the fire makes it", "tie", DESKTOP, async (reader) => {
  const corner = async (row, column) => Object.keys(await reader.colours(moved(await reader.pointOf(row, column), 34, 34))).map(Number);
  assert.deepEqual([await corner(2, 3), await corner(4, 3)], [[FIRE.floor], [FIRE.floor]]);
  await reader.click("#forward");
  await reader.click("#forward");
  await reader.click("#back");
  assert.deepEqual([await corner(2, 3), await corner(4, 3)], [[FIRE.reached], [FIRE.burning]]);
  assert.ok(!(await reader.colours())[FIRE.cut]);
  await reader.press("End");
  assert.equal(await reader.text("moment"), "The fire cut the route at row 3, column 4 in minute 3. Exits on fire: 4 of 4.");
  assert.deepEqual(await corner(3, 4), [FIRE.cut]);
  assert.ok((await reader.colours())[FIRE.route]);
});

for (const id of ["grid", "play", "slider"]) {
  check(`Space plays and pauses on #${id}`, "maze", DESKTOP, async (reader) => {
    await reader.press("f");
    await reader.tabTo(id);
    await reader.press(" ");
    await eventually(async () => assert.doesNotMatch(await reader.text("clock"), /^Minute 0 /));
    assert.equal(await reader.text("play"), "Pause");
    await reader.press(" ");
    assert.equal(await reader.text("play"), "Play");
  });
}

check("Space presses a box that Tab reached, and plays after a click on one", "maze", DESKTOP, async (reader) => {
  const state = async () => [await reader.isTicked("follow"), await reader.text("play")];
  await reader.tabTo("follow");
  await reader.press(" ", " ");
  assert.deepEqual(await state(), [false, "Play"]);
  await reader.click("label:has(#follow)");
  await reader.press(" ");
  assert.deepEqual(await state(), [true, "Pause"]);
});

for (const [input, last] of [
  ["walled", "Minute 1 of 1. The runner starts at row 2, column 2, walled in."],
  ["shutIn", "Minute 3 of 3. The fire takes the runner's last cell, at row 2, column 2."],
  ["together", "Day 0 of 0. The swans share their water from the start."],
]) {
  check(`playing ${input} stops at its end`, input, DESKTOP, async (reader) => {
    await reader.press(" ");
    await eventually(async () => assert.deepEqual([await reader.text("now"), await reader.text("play")], [last, "Play"]));
  });
}

check("after a pan, a tap highlights its cell and shows its times", "small", PHONE, async (reader) => {
  const middle = await reader.middleOf("#grid");
  await reader.tap(await reader.middleOf("#fit"));
  await eventually(async () => assert.equal(await reader.isTicked("fit"), false));
  const before = await reader.pointOf(4, 26);
  await reader.swipe([moved(middle, 80, 0), moved(middle, -80, 0)]);
  assertNear(await reader.pointOf(4, 26), moved(before, -160, 0));
  assert.match(await reader.text("cell"), /^Tap a cell/);
  const point = await reader.pointOf(4, 26);
  const edge = moved(point, (await reader.scale()) / 2, 0);
  assert.ok(!(await reader.colours(edge, 3))[BLACK]);
  await reader.tap(point);
  assert.match(await reader.text("cell"), /^Row 4, column 26 \(floor\): fire in minute \d+; the runner in minute 5\.$/);
  assert.ok((await reader.colours(edge, 3))[BLACK]);
  await assertOnScreen(reader, "#cell", PHONE);
});

check("a pinch and a double tap zoom the grid and not the page", "lake", PHONE, async (reader) => {
  const pinch = (point, from, to) => reader.swipe(...[-1, 1].map((way) => [moved(point, way * from, 0), moved(point, way * to, 0)]));
  const scale = await reader.scale();
  await assertZoomsAt(reader, [80, 120], (point) => pinch(point, 20, 60));
  assert.ok(Math.abs((await reader.scale()) / scale - 3) < 0.01);
  assert.match(await reader.text("cell"), /^Tap a cell/);
  await pinch(await reader.middleOf("#grid"), 120, 20);
  assert.equal(await reader.isTicked("fit"), true);
  // A busy machine can stretch two taps too far apart.
  await eventually(async () => {
    const { x, y } = await reader.middleOf("#grid");
    for (let tap = 0; tap < 2; tap++) await reader.page.touchscreen.tap(x, y);
    assert.equal(await reader.isTicked("fit"), false);
  });
  assert.equal(await reader.page.evaluate(() => visualViewport.scale), 1);
});

check("the grid fits again when the phone turns", "small", PHONE, async (reader) => {
  await reader.page.setViewport({ ...reader.page.viewport(), width: 740, height: 340 });
  await eventually(async () => assert.ok((await reader.scale()) > 10));
  await assertInView(reader, 17, 41);
});

check("the controls match the view after Back and after a reload", "small", DESKTOP, async (reader) => {
  const { page } = reader;
  const fitted = await reader.scale();
  const leaveAndReturn = async () => {
    await page.goto(pageOf("tie"));
    await page.evaluate(() => history.back());
    await eventually(async () => assert.equal(await reader.text("answer"), "Answer: 81"));
  };
  // Back comes last, since Puppeteer cannot reload a page that Firefox has kept in its cache.
  for (const disturb of [() => page.reload(), leaveAndReturn]) {
    if (await reader.isTicked("fit")) await reader.click("#fit");
    await reader.click("#slider");
    await disturb();
    await reader.settle();
    const isTicked = await reader.isTicked("fit");
    assert.equal(isTicked, (await reader.scale()) === fitted);
    assert.equal(await reader.text("clock"), `Minute ${await page.$eval("#slider", (slider) => slider.value)} of 81.`);
    await reader.click("#fit");
    assert.equal((await reader.scale()) === fitted, !isTicked);
  }
});

check("a lost run marks its exit, and plays until it burns", "farExit", DESKTOP, async (reader) => {
  assert.match(await reader.text("story"), /row 2, column 7: fire in minute 4, and the runner would need 5 minutes/);
  assert.match(await reader.text("legend"), /exit/);
  const exit = async () => reader.colours(await reader.pointOf(2, 7), (await reader.scale()) / 2 - 1);
  assert.ok((await exit())[FIRE.exit] && !(await exit())[FIRE.burning]);
  await reader.press(" ");
  await eventually(async () => assert.match(await reader.text("now"), /^Minute 4 of 4\..* The exit is on fire\.$/));
  assert.ok((await exit())[FIRE.exit] && (await exit())[FIRE.burning]);
});

check("a join along a seam is told and marked whole", "seam", DESKTOP, async (reader) => {
  await reader.press("End");
  assert.equal(await reader.text("moment"), "The route's pools join along a seam of 4 cells, in rows 1 to 4, column 3.");
  await assertPainted(reader, [1, 3], LAKE.lastIce, 20);
  for (const row of [2, 3, 4]) await assertPainted(reader, [row, 3], LAKE.seam, 20);
});

check("the swans keep their numbers while times show", "seam", DESKTOP, async (reader) => {
  await reader.page.$eval("#grid", (canvas) => {
    const pen = canvas.getContext("2d");
    const fillText = pen.fillText.bind(pen);
    const { left, top } = canvas.getBoundingClientRect();
    globalThis.written = [];
    pen.fillText = (text, x, y) => {
      written.push({ text, isBold: pen.font.includes("bold"), x: left + x, y: top + y });
      fillText(text, x, y);
    };
  });
  await reader.press("End");
  const written = await reader.page.evaluate(() => written);
  assert.ok(written.some(({ text }) => text === "0/1"), "no times show");
  for (const [number, column] of [["1", 1], ["2", 5]]) {
    const label = written.find(({ text, isBold }) => isBold && text === number);
    assertNear(label, await reader.pointOf(1, column), 0.71 * (await reader.scale()));
  }
});

const chosenCase = (reader) => reader.page.$eval("#case", (list) => list.value);

async function assertCase(reader, number, answer) {
  await eventually(async () => assert.equal(await reader.text("answer"), `Answer: ${answer}`));
  assert.equal(await chosenCase(reader), `Case ${number} of 3`);
}

for (const screen of [DESKTOP, PHONE, SIDEWAYS, SMALL_PHONE]) {
  check(`cases switch beside a long file name at ${screen.width}x${screen.height}`, "cases", screen, async (reader) => {
    assert.equal(await reader.text("title"), `boj5427, ${LONG_NAME}`);
    await reader.tap(await reader.middleOf("#next-case"));
    await assertCase(reader, 2, "IMPOSSIBLE");
    for (const selector of ["#previous-case", "#case", "#next-case", "#answer", "#cell"]) await assertOnScreen(reader, selector, screen);
    assert.ok((await reader.box("#case")).width >= 130, "the case's number is cut off");
    await assertInView(reader, 3, 5);
  });
}

check("another case starts afresh, by key, list or button", "cases", DESKTOP, async (reader) => {
  await reader.tap(await reader.pointOf(4, 6));
  await reader.press("+", ".", " ", "n");
  await assertCase(reader, 2, "IMPOSSIBLE");
  assert.deepEqual([await reader.text("clock"), await reader.text("play"), await reader.isTicked("fit")], ["Minute 0 of 1.", "Play", true]);
  assert.doesNotMatch(await reader.text("cell"), /^Row/);
  assert.match(await reader.text("story"), /^The fire gets to every exit first.*would need 3 minutes/);
  await reader.click("#forward");
  assert.equal(await reader.text("clock"), "Minute 1 of 1.");
  await reader.tabTo("case");
  await reader.press("ArrowDown", "n");
  await assertCase(reader, 3, 1);
  await reader.press("p");
  await reader.click("#previous-case");
  await assertCase(reader, 1, 4);
  assert.doesNotMatch(await reader.text("legend"), /exit/);
});

check("a page of one case among several says how to see another", "secondCase", PHONE, async (reader) => {
  await assertCase(reader, 2, "IMPOSSIBLE");
  const omission = await reader.text("omission");
  assert.match(omission, /only case 2 of 3.*run: cargo xtask explain boj5427 .* --case 3 --html /);
  assert.ok(omission.includes(LONG_NAME));
});

for (const screen of [PHONE, SIDEWAYS, SMALL_PHONE]) {
  for (const [input, warning] of [["broken", /broken at line 12, case 3: found 'J'/], ["uncounted", /from line 7 on is ignored/]]) {
    check(`the warning of ${input} shows without scrolling at ${screen.width}x${screen.height}`, input, screen, async (reader) => {
      assert.match(await reader.text("warning"), warning);
      for (const selector of ["#warning", "#now", "#play"]) await assertOnScreen(reader, selector, screen);
      await assertInView(reader, 4, 6);
    });
  }
}

for (const screen of [PHONE, SMALL_PHONE]) {
  for (const input of ["tie", "seam"]) {
    check(`the legend of ${input} shows at ${screen.width} pixels, and a button leads to the rest`, input, screen, async (reader) => {
      const legend = screen === PHONE ? "#legend" : "#legend li";
      assertInside(await reader.box(legend), await reader.box("#notes"), "the legend");
      await eventually(async () => assert.match(await reader.text("more"), /^More notes/));
      await assertOnScreen(reader, "#more", screen);
      await eventually(async () => {
        await reader.click("#more");
        assert.match(await reader.text("more"), /^Back to the legend/);
      });
      assert.ok((await reader.box("#numbers")).bottom <= (await reader.box("#notes")).bottom);
      await reader.click("#more");
      assertInside(await reader.box(legend), await reader.box("#notes"), "the legend");
    });
  }
}

check("the legend keeps its colours in forced colours", "tie", DESKTOP, async (reader) => {
  const swatches = () => reader.page.$$eval("#legend span", (all) => all.map((it) => getComputedStyle(it).backgroundColor));
  const plain = await swatches();
  assert.ok(plain.includes("rgb(230, 159, 0)"));
  // Firefox cannot be told to force colours on one page.
  if (reader.isFirefox) return;
  const session = await reader.page.createCDPSession();
  await session.send("Emulation.setEmulatedMedia", { features: [{ name: "forced-colors", value: "active" }] });
  assert.ok(await reader.page.evaluate(() => matchMedia("(forced-colors: active)").matches));
  assert.deepEqual(await swatches(), plain);
});

for (const name of browserNames) {
  describe(name, () => {
    let browser;
    before(async () => (browser = await launch(name)));
    after(() => browser?.close());
    for (const { name, input, screen, run } of CHECKS) {
      test(name, async () => {
        const reader = await Reader.open(browser, input, screen);
        try {
          await run(reader);
          assert.deepEqual(reader.errors, []);
        } finally {
          await reader.page.close();
        }
      });
    }
  });
}

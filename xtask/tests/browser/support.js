// Writes replay pages with xtask, and uses them in real browsers as a reader does.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

/** No test waits a fixed time for a result, so this only ends one that would never pass. */
const PATIENCE = 60_000;

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 390, height: 760, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
export const SMALL_PHONE = { ...PHONE, width: 320, height: 568 };
export const SIDEWAYS = { ...PHONE, width: 740, height: 340 };

const BROWSERS = {
  chromium: {
    programs: ["chromium", "chromium-browser", "google-chrome"],
    browser: "chrome",
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-component-update",
      // Chromium will not start as root with its sandbox.
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  },
  firefox: { programs: ["firefox-esr", "firefox"], browser: "firefox" },
};

export const browserNames = process.env.BROWSERS?.split(/[ ,]+/) ?? Object.keys(BROWSERS);

export function launch(name) {
  const { programs, ...options } = BROWSERS[name];
  const places = programs.flatMap((program) => process.env.PATH.split(delimiter).map((folder) => join(folder, program)));
  const executablePath = places.find(existsSync);
  if (!executablePath) throw new Error(`${name} is not on the PATH; install it, or leave it out of BROWSERS`);
  return puppeteer.launch({ ...options, executablePath, timeout: 3 * PATIENCE });
}

const THREE_CASES = "3\n6 4\n######\n#*.@.#\n#.##..\n######\n5 3\n#####\n#@.*#\n###.#\n1 1\n@\n";
export const LONG_NAME = "a long name with <b>markup & spaces, which no phone has the room to show.in";

/** Arguments for `gen`, or a problem, its input and any flags. */
const INPUTS = {
  cases: ["boj5427", THREE_CASES],
  secondCase: ["boj5427", THREE_CASES, "--case", "2"],
  broken: ["boj5427", THREE_CASES.replace(/@\n$/, "J\n")],
  uncounted: ["boj5427", THREE_CASES.replace("3", "1")],
  lake: "boj3197 puddles --size 200x300 --seed 1",
  slush: "boj3197 slush --size 200x300 --seed 1",
  maze: "boj4179 maze --seed 1",
  small: "boj4179 photo-finish --size 17x41 --seed 7",
  tie: ["boj4179", "4 5\n#####\n#J..#\n###..\n#F..#\n"],
  walled: ["boj4179", "3 4\n##F.\n#J#.\n###.\n"],
  shutIn: ["boj4179", "3 9\n#########\n#..JF...#\n#########\n"],
  farExit: ["boj4179", "3 7\n#######\n#JF....\n#######\n"],
  seam: ["boj3197", "4 5\nL.X.L\n..X..\n..X..\n..X..\n"],
  together: ["boj3197", "1 2\nLL\n"],
};

const folder = mkdtempSync(join(tmpdir(), "replay-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

function xtask(words) {
  const cwd = fileURLToPath(new URL("../../..", import.meta.url));
  return execFileSync("cargo", ["xtask", ...words], { cwd, stdio: "pipe", maxBuffer: 1 << 26 });
}

export function pageOf(name) {
  const [path, recipe] = [join(folder, `${name}.html`), INPUTS[name]];
  if (!existsSync(path)) {
    const generated = (words) => [words[0], xtask(["gen", ...words])];
    const [problem, input, ...flags] = Array.isArray(recipe) ? recipe : generated(recipe.split(" "));
    writeFileSync(join(folder, LONG_NAME), input);
    try {
      xtask(["explain", problem, join(folder, LONG_NAME), "--html", path, ...flags]);
    } catch (error) {
      // A broken later case is an error, but the cases before it are still written.
      if (!existsSync(path)) throw error;
    }
  }
  return pathToFileURL(path).href;
}

/** Runs `check` until it stops throwing. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE; ; await sleep(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** One open page. All input goes through the browser; scripts only look. */
export class Reader {
  errors = [];

  static async open(browser, input, screen) {
    const reader = new Reader();
    const page = (reader.page = await browser.newPage());
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => reader.errors.push(error));
    // Firefox has no phone mode, though it takes touches at any size.
    const { width, height, deviceScaleFactor } = screen;
    reader.isFirefox = /firefox/i.test(await browser.version());
    await page.setViewport(reader.isFirefox ? { width, height, deviceScaleFactor } : screen);
    await page.goto(pageOf(input));
    await reader.settle();
    return reader;
  }

  /** Waits until the page has drawn all that it was told. */
  settle() {
    return this.page.evaluate(async () => {
      await ready;
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    });
  }

  text(id) {
    return this.page.$eval(`#${id}`, (element) => element.textContent);
  }

  isTicked(id) {
    return this.page.$eval(`#${id}`, (box) => box.checked);
  }

  box(selector) {
    return this.page.$eval(selector, (element) => element.getBoundingClientRect().toJSON());
  }

  async middleOf(selector) {
    const { x, y, width, height } = await this.box(selector);
    return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  }

  scale() {
    return this.page.evaluate(async () => (await ready).view.scale);
  }

  /** Where in the window a cell's centre is. Rows and columns count from 1. */
  async pointOf(row, column) {
    const { left, top } = await this.box("#grid");
    const cell = { row: row - 1, column: column - 1 };
    const { x, y } = await this.page.evaluate(async (cell) => (await ready).view.centre(cell), cell);
    return { x: left + x, y: top + y };
  }

  /** The row and column that an element's text names. */
  async placeIn(id) {
    return (await this.text(id)).match(/row (\d+), column (\d+)/i).slice(1).map(Number);
  }

  /** How many of the canvas's pixels have each colour, within `reach` of a point or everywhere. */
  async colours(point, reach = 0) {
    await this.settle();
    return this.page.$eval("#grid", (canvas, point, reach) => {
      const { left, top } = canvas.getBoundingClientRect();
      const square = point && [point.x - left - reach, point.y - top - reach, 2 * reach, 2 * reach];
      const [x, y, width, height] = square?.map((it) => Math.floor(it * devicePixelRatio)) ?? [0, 0, canvas.width, canvas.height];
      const pixels = new DataView(canvas.getContext("2d").getImageData(x, y, width || 1, height || 1).data.buffer);
      const counts = new Map();
      for (let at = 0; at < pixels.byteLength; at += 4) {
        const colour = pixels.getUint32(at);
        if (colour & 0xff) counts.set(colour >>> 8, (counts.get(colour >>> 8) ?? 0) + 1);
      }
      return Object.fromEntries(counts);
    }, point, reach);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settle();
  }

  async tabTo(id) {
    for (let stop = 0; stop < 20; stop++) {
      await this.page.keyboard.press("Tab");
      if (await this.page.evaluate((id) => document.activeElement.id === id, id)) return this.settle();
    }
    throw new Error(`Tab never reaches #${id}`);
  }

  async click(selector) {
    const { x, y } = await this.middleOf(selector);
    await this.page.mouse.click(x, y);
    await this.settle();
  }

  async tap({ x, y }) {
    await this.page.touchscreen.tap(x, y);
    await this.settle();
  }

  /** Moves a finger along each `[from, to]`, all at once. */
  async swipe(...paths) {
    const fingers = [];
    for (const [from] of paths) fingers.push(await this.page.touchscreen.touchStart(from.x, from.y));
    for (const share of [0.25, 0.5, 0.75, 1]) {
      for (const [at, [from, to]] of paths.entries()) {
        await fingers[at].move(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share);
      }
    }
    for (const finger of fingers) await finger.end();
    await this.settle();
  }
}

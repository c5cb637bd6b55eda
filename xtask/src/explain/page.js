// @ts-check
// Draws any moment of a replay from its arrival times, by the rules in replay.rs.
"use strict";

/**
 * @typedef {{label: string, colour: number}} Key
 * @typedef {{unit: string, spreadTitle: string, reachTitle: string, opens: boolean, legend: Key[]}} Theme
 * @typedef {{title: string, answer: string, story: string[], theme: Theme, symbols: string[],
 *            rows: number, columns: number, end: number, cells: string}} Data
 * @typedef {{kinds: Uint8Array, spread: Uint32Array, reach: Uint32Array}} Cells
 */

const NEVER = 0xffffffff;
const [WALL, ACTOR, KIND, ON_ROUTE, DECISIVE] = [1, 2, 3, 4, 8];
const PAINT = { untouched: 0, wall: 1, spread: 2, reached: 3, route: 4, decisive: 5, actor: 6 };
/** A whole run plays in about this many milliseconds, and a step takes at most the second figure. */
const [WHOLE_RUN, SLOWEST_STEP] = [12000, 500];

/** @param {string} id @returns {HTMLElement} */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = /** @type {HTMLCanvasElement} */ (element("grid"));
const slider = /** @type {HTMLInputElement} */ (element("slider"));
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @type {Data} */
const data = JSON.parse(element("data").textContent ?? "");
const { rows, columns, end, theme } = data;
const scale = Math.max(1, Math.floor(Math.min(960 / columns, 560 / rows, 56)));
let time = 0;
/** The timer while playing, and otherwise 0. */
let timer = 0;

/** @param {number} paint @returns {string} */
const css = (paint) => "#" + theme.legend[paint].colour.toString(16).padStart(6, "0");

/** Undoes `pack` in page.rs. @returns {Promise<Cells>} */
async function unpack() {
  const packed = new Blob([Uint8Array.from(atob(data.cells), (byte) => byte.charCodeAt(0))]);
  const stream = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let at = rows * columns;
  /** @returns {Uint32Array} */
  function table() {
    let previous = 0;
    return new Uint32Array(rows * columns).map(() => {
      let code = 0;
      for (let shift = 0, more = true; more; shift += 7) {
        code |= (bytes[at] & 0x7f) << shift;
        more = bytes[at++] >= 0x80;
      }
      return code === 0 ? NEVER : (previous += code & 1 ? code >> 1 : -(code >> 1));
    });
  }
  return { kinds: bytes.subarray(0, at), spread: table(), reach: table() };
}

/** @param {Cells} cells @param {number} index @returns {number} */
function ground({ kinds, spread, reach }, index) {
  if (spread[index] <= time) return theme.opens && reach[index] <= time ? PAINT.reached : PAINT.spread;
  if (reach[index] <= time) return PAINT.reached;
  return (kinds[index] & KIND) === WALL && !theme.opens ? PAINT.wall : PAINT.untouched;
}

/** @param {Cells} cells @param {number} index @returns {number | undefined} */
function marker({ kinds, spread, reach }, index) {
  if ((kinds[index] & KIND) === ACTOR) return PAINT.actor;
  if (kinds[index] & DECISIVE && spread[index] <= time) return PAINT.decisive;
  if (kinds[index] & ON_ROUTE && (theme.opens ? time === end : reach[index] <= time)) return PAINT.route;
  return undefined;
}

/** @param {number} index @param {number} paint @param {number} inset @returns {void} */
function square(index, paint, inset) {
  context.fillStyle = css(paint);
  const [x, y] = [(index % columns) * scale, Math.floor(index / columns) * scale];
  context.fillRect(x + inset, y + inset, scale - 2 * inset, scale - 2 * inset);
}

/** @param {Cells} cells @returns {void} */
function draw(cells) {
  const image = context.createImageData(columns, rows);
  const pixels = new DataView(image.data.buffer);
  /** @type {number[]} */
  const marked = [];
  for (let index = 0; index < rows * columns; index++) {
    const mark = marker(cells, index);
    // A route through small cells fills them, which is far quicker than a square on each.
    const fills = mark === PAINT.route && scale < 3;
    pixels.setUint32(4 * index, (theme.legend[fills ? mark : ground(cells, index)].colour << 8) | 0xff);
    if (mark !== undefined && !fills) marked.push(index);
  }
  context.putImageData(image, 0, 0);
  context.imageSmoothingEnabled = false;
  context.drawImage(canvas, 0, 0, columns, rows, 0, 0, canvas.width, canvas.height);
  for (const index of marked) {
    const paint = marker(cells, index) ?? PAINT.route;
    const inset = Math.floor(scale / (paint === PAINT.route ? 3 : 5));
    square(index, paint, paint !== PAINT.route && scale < 4 ? -4 : inset);
  }
}

/** @param {Cells} cells @param {number} wanted @returns {void} */
function show(cells, wanted) {
  time = Math.max(0, Math.min(end, wanted));
  slider.value = String(time);
  element("clock").textContent = `${theme.unit} ${time} of ${end}`;
  draw(cells);
}

/** @returns {void} */
function pause() {
  clearInterval(timer);
  timer = 0;
  element("play").textContent = "Play";
}

/** @param {Cells} cells @returns {void} */
function togglePlay(cells) {
  if (timer) return pause();
  if (time === end) show(cells, 0);
  const [from, start, perStep] = [time, performance.now(), Math.min(SLOWEST_STEP, WHOLE_RUN / end)];
  element("play").textContent = "Pause";
  timer = setInterval(() => {
    show(cells, from + Math.floor((performance.now() - start) / perStep));
    if (time === end) pause();
  }, 40);
}

/** @param {Cells} cells @param {MouseEvent} event @returns {void} */
function describe({ kinds, spread, reach }, event) {
  const box = canvas.getBoundingClientRect();
  const row = Math.floor(((event.clientY - box.top) / box.height) * rows);
  const column = Math.floor(((event.clientX - box.left) / box.width) * columns);
  if (row < 0 || row >= rows || column < 0 || column >= columns) return;
  const index = row * columns + column;
  /** @param {Uint32Array} times @returns {string} */
  const when = (times) => (times[index] === NEVER ? "never" : String(times[index]));
  element("cell").textContent =
    `Row ${row + 1}, column ${column + 1} (${data.symbols[kinds[index] & KIND]}): ` +
    `${theme.spreadTitle} ${when(spread)}, ${theme.reachTitle} ${when(reach)}`;
}

/** @returns {void} */
function writeText() {
  document.title = element("title").textContent = data.title;
  element("story").textContent = [`Answer: ${data.answer}`, ...data.story].join("\n");
  theme.legend.forEach(({ label }, paint) => {
    if (!label) return;
    const [item, swatch] = [document.createElement("li"), document.createElement("span")];
    swatch.style.background = css(paint);
    item.append(swatch, label);
    element("legend").append(item);
  });
}

/** @param {Cells} cells @returns {void} */
function listen(cells) {
  /** @param {number} wanted @returns {void} */
  function go(wanted) {
    pause();
    show(cells, wanted);
  }
  element("play").onclick = () => togglePlay(cells);
  element("back").onclick = () => go(time - 1);
  element("forward").onclick = () => go(time + 1);
  element("fit").onchange = () => canvas.classList.toggle("fitted");
  slider.oninput = () => go(Number(slider.value));
  canvas.onmousemove = (event) => describe(cells, event);
  document.onkeydown = (event) => {
    /** @type {Record<string, number>} */
    const moves = { ArrowLeft: time - 1, ArrowRight: time + 1, Home: 0, End: end };
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in moves) go(moves[event.key]);
    else if (event.key === " " && event.target === document.body) togglePlay(cells);
    else return;
    event.preventDefault();
  };
}

writeText();
[canvas.width, canvas.height, slider.max] = [columns * scale, rows * scale, String(end)];
const ready = unpack().then((cells) => {
  listen(cells);
  show(cells, 0);
});

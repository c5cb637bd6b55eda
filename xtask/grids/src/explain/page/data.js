// What mod.rs puts into the page, and how to unpack it.

/**
 * @typedef {"untouched" | "wall" | "spread" | "reached" | "reachedBySecond" | "reachedByBoth"
 *   | "route" | "decisive" | "actor" | "runner" | "exit" | "seam"} Paint
 * @typedef {{paint: Paint, colour: number, label: string}} Key
 * @typedef {{title: string, arrives: string, never: string}} Wording
 * @typedef {{unit: string, kinds: string[], spread: Wording, reach: Wording[], opens: boolean,
 *   legend: Key[]}} Theme
 * @typedef {number} Index A cell's place in reading order.
 * @typedef {{number: number, answer: string, story: string[], theme: Theme, rows: number,
 *   columns: number, end: number, routeLength: number, seamLength: number, join: string | null,
 *   exits: Index[], listedExits: Index[], patches: Index[][], packed: string}} Data One case.
 * @typedef {{title: string, casesInInput: number, omission: string | null, warning: string | null,
 *   cases: Data[]}} Contents
 * @typedef {{kinds: Uint8Array, spread: Uint32Array, reach: Uint32Array[], route: Uint32Array,
 *   seam: Uint32Array}} Tables
 */

const NEVER = 0xffffffff;
const KIND = { wall: 1, actor: 2 };

/** Undoes `pack` in mod.rs. @param {Data} data @returns {Promise<Tables>} */
async function unpack(data) {
  const packed = new Blob([Uint8Array.from(atob(data.packed), (byte) => byte.charCodeAt(0))]);
  const stream = packed.stream().pipeThrough(new DecompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const cells = data.rows * data.columns;
  let at = cells;

  /** @param {number} length @returns {Uint32Array} */
  function readNumbers(length) {
    const numbers = new Uint32Array(length);
    for (let index = 0, previous = 0; index < length; index++) {
      let code = 0;
      for (let shift = 0, more = true; more; shift += 7) {
        code |= (bytes[at] & 0x7f) << shift;
        more = bytes[at++] >= 0x80;
      }
      numbers[index] = code === 0 ? NEVER : (previous += code & 1 ? code >> 1 : -(code >> 1));
    }
    return numbers;
  }

  return {
    kinds: bytes.slice(0, cells),
    spread: readNumbers(cells),
    reach: data.theme.reach.map(() => readNumbers(cells)),
    route: readNumbers(data.routeLength),
    seam: readNumbers(data.seamLength),
  };
}

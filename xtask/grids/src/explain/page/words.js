// The sentences that change with the moment and the cell.

/** @param {string} text @returns {string} */
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** A cell as people count it, from 1. @param {Cell} cell @returns {string} */
const placeOf = ({ row, column }) => `row ${row + 1}, column ${column + 1}`;

/** @param {Replay} replay @param {number} time @returns {string} */
const tellClock = ({ theme, end }, time) => `${capitalised(theme.unit)} ${time} of ${end}`;

/** @param {Replay} replay @param {Cell} cell @returns {string} */
function tellCell(replay, cell) {
  const { theme, kinds, spread, reach } = replay;
  const index = replay.index(cell);
  const heading = `${capitalised(placeOf(cell))} (${theme.kinds[kinds[index]]})`;
  if (kinds[index] === KIND.wall && !theme.opens) return `${heading}: nothing gets through.`;
  /** @param {Wording} wording @param {number} time @returns {string} */
  const tell = ({ arrives, never }, time) => (time === NEVER ? never : `${arrives} ${theme.unit} ${time}`);
  const actors = theme.reach.map((wording, actor) => tell(wording, reach[actor][index]));
  return `${heading}: ${[tell(theme.spread, spread[index]), ...actors].join("; ")}.`;
}

/** @param {Replay} replay @param {number} time @returns {string} */
function tellRunner(replay, time) {
  const place = placeOf(replay.subject(time));
  if (time < replay.route.length) return `The runner is at ${place}.`;
  if (replay.isSolved) return `The runner steps off at ${place}.`;
  const start = `The runner starts at ${placeOf(replay.cell(replay.actors[0]))}`;
  if (replay.patches.length === 0) return `${start}, walled in.`;
  const minute = replay.spread[replay.patches[0][0]];
  if (replay.route.length > 0) return `The fire cut the route at ${place} in minute ${minute}. ${tellExits(replay, time)}`;
  return time < minute ? `${start}, shut in with the fire.` : `The fire takes the runner's last cell, at ${place}.`;
}

/** @param {Replay} replay @param {number} time @returns {string} */
function tellExits({ exits, spread }, time) {
  const burning = exits.filter((exit) => spread[exit] <= time).length;
  if (exits.length > 1) return `Exits on fire: ${burning} of ${exits.length}.`;
  return burning ? "The exit is on fire." : "The exit is not yet on fire.";
}

/** @param {Replay} replay @param {number} time @returns {string} */
function tellSwans({ end, route, spread, join }, time) {
  if (end === 0) return "The swans share their water from the start.";
  if (time === end) return `The route's pools join ${join}.`;
  if (time === end - 1) return `Ice still parts the route's pools ${join}.`;
  const ice = route.filter((index) => spread[index] > time).length;
  return `Ice still covers ${ice === 1 ? "1 cell" : `${ice} cells`} of the swans' route.`;
}

/** @param {Replay} replay @param {number} time @returns {string} */
const tellMoment = (replay, time) => (replay.theme.opens ? tellSwans : tellRunner)(replay, time);

/** What the numbers in a cell mean. @param {Theme} theme @returns {string} */
function tellNumbers({ unit, spread, reach }) {
  const below = reach.map(({ arrives }) => `${arrives} that ${unit}`).join(" / ");
  return `Zoom in to see each cell's times. Above: ${spread.arrives} that ${unit}. Below: ${below}.`;
}

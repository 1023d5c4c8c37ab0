// The chosen player's equity with each hand, on the grid.

import { smallCard } from "./cards.js";
import { cellsOf, onCell } from "./cells.js";
import { fill, find, make, setText } from "./dom.js";
import { capital, percent, points, precision, tint } from "./format.js";
import { follow } from "./question.js";
import { rules, state } from "./state.js";

const grid = find("#combo-grid");
let rows = []; // best first
let opened = null; // the cell whose combos are listed
let onlyClass = null;

const isInClass = (row) => !onlyClass || row.made === onlyClass.name || row.draws?.split("|").includes(onlyClass.name);

function meanEquity(some) {
  const sum = (term) => some.reduce((total, row) => total + term(row), 0);
  const chance = sum((row) => row.probability);
  return chance ? sum((row) => row.probability * row.equity) / chance : sum((row) => row.equity) / some.length;
}

function showDetail() {
  const shown = rows.filter(isInClass);
  const name = shown.some((row) => row.cell === opened) ? opened : shown[0]?.cell;
  const listed = shown.filter((row) => row.cell === name);
  for (const cell of grid.children) cell.setAttribute("aria-pressed", cell.dataset.name === name);
  const entry = (row) =>
    make("li", {}, make("span", {}, row.hand.split(" ").map(smallCard)), make("b", {}, percent(row.equity)));
  const title = make("p.note", {}, name && [make("b", {}, name), " by its suits. Point at another to see it."]);
  fill(find("#combo-detail"), title, make("ul", {}, listed.map(entry)));
}

function draw() {
  if (!rows.length) return;
  const shown = rows.filter(isInClass);
  const isNarrowed = onlyClass && shown.length > 0;
  setText(
    find("#combos-title"),
    isNarrowed ? `${capital(onlyClass.label)}: ${percent(meanEquity(shown))} equity` : "Equity of each hand",
  );
  const fair = 1 / state.spot.players.length;
  for (const cell of cellsOf(grid, rules().grid)) {
    const { name } = cell.dataset;
    const inCell = shown.filter((row) => row.cell === name);
    const equity = inCell.length ? meanEquity(inCell) : null;
    cell.className = equity === null ? "absent" : "tinted";
    cell.setAttribute("aria-label", `${name}, ${equity === null ? "not held" : percent(equity)}`);
    fill(cell, name, equity !== null && make("small", {}, points(equity)));
    if (equity !== null) tint(cell, (equity - fair) / (equity < fair ? fair : 1 - fair));
  }
  showDetail();
}

/** Keep to the hands of one made hand or draw, which has a `name` and a `label`; or with null, show them all. */
export function showOnly(found) {
  onlyClass = found;
  if (rules().grid.length) draw();
}

export function startCombos() {
  for (const type of ["pointerover", "focusin", "click"]) {
    onCell(grid, type, (name) => {
      if (name === opened || !rows.some((row) => row.cell === name && isInClass(row))) return;
      opened = name;
      showDetail();
    });
  }
  follow("combos", {
    keys: ["chosen"],
    stderrs: { rough: 0.02, fine: 0.004 },
    show(answer) {
      rows = answer.rows;
      draw();
      return precision(answer.exact, answer.stderr);
    },
    clear: () => (rows = []),
  });
}

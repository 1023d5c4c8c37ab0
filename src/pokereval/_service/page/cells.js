// A table of buttons that is one stop for the Tab key, and that the arrow keys move around in.

import { fill, make } from "./dom.js";

const STEPS = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  Home: [0, -99],
  End: [0, 99],
};

const clamp = (value, count) => Math.min(Math.max(value, 0), count - 1);

/** Give the buttons for some rows of names, each with its name as `dataset.name`. They stay while the names do. */
export function cellsOf(parent, rows) {
  if (parent.dataset.names === String(rows)) return [...parent.children];
  const columns = rows[0].length;
  const cells = rows.flat().map((name, at) => make("button", { "data-name": name, tabindex: at ? -1 : 0 }));
  parent.dataset.names = rows;
  parent.style.setProperty("--columns", columns);
  fill(parent, cells);
  for (const cell of cells) cell.onfocus = () => cells.forEach((other) => (other.tabIndex = other === cell ? 0 : -1));
  parent.onkeydown = (event) => {
    if (!Object.hasOwn(STEPS, event.key) || event.altKey || event.metaKey) return;
    const [down, right] = STEPS[event.key];
    const at = cells.indexOf(event.target);
    cells[
      clamp(Math.floor(at / columns) + down, rows.length) * columns + clamp((at % columns) + right, columns)
    ].focus();
    event.preventDefault();
  };
  return cells;
}

/** Call `listener` with the name of the cell that an event reached. */
export function onCell(parent, type, listener) {
  parent.addEventListener(type, (event) => {
    const cell = event.target.closest("button");
    if (cell) listener(cell.dataset.name, event);
  });
}

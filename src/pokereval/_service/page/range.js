// Making a range with the slider, or by painting the grid.

import { cellsOf, onCell } from "./cells.js";
import { fill, find, make, setText } from "./dom.js";
import { combos, percent, playerName, points } from "./format.js";
import { showNotice } from "./notice.js";
import { ask } from "./service.js";
import { cardsOf, errorOf, on, rangeOf, rules, state, textOf, whenRead, write, writeInTurn } from "./state.js";

const STEP_PIXELS = 3;

const grid = find("#range-grid");
const best = find("#top input");
const brush = find("#weight input");

/** The strokes that the reading does not have yet. Each has a seat, a weight and the names of its cells. */
const strokes = new Set();
let dragged = null;
let lastPoint = null;

function weightOf(name) {
  const stroke = [...strokes].findLast(({ seat, cells }) => seat === state.painted && cells.has(name));
  return stroke?.weight ?? Number(find(`[data-name="${name}"]`, grid).dataset.weight);
}

function drawCell(cell) {
  const { name } = cell.dataset;
  const weight = weightOf(name);
  cell.style.setProperty("--weight", `${100 * weight}%`);
  cell.setAttribute("aria-pressed", weight === 1 || (weight > 0 && "mixed"));
  cell.setAttribute("aria-label", weight && weight < 1 ? `${name}, ${percent(weight, 0)}` : name);
  const note = weight && weight < 1 ? points(weight) : "";
  if (cell.textContent !== name + note) fill(cell, name, note && make("small", {}, note));
}

function addCell(stroke, name) {
  stroke.cells.add(name);
  drawCell(find(`[data-name="${name}"]`, grid));
}

/** A stroke that begins on a cell which already has the brush's weight rubs out. */
function beginStroke(name) {
  const weight = brush.value / 100;
  const stroke = {
    seat: state.painted,
    weight: Math.abs(weightOf(name) - weight) < 1e-9 ? 0 : weight,
    cells: new Set(),
  };
  strokes.add(stroke);
  addCell(stroke, name);
  return stroke;
}

async function apply({ seat, weight, cells }, signal) {
  if (!state.reading.players[seat])
    return showNotice(`Correct or clear the text of ${playerName(seat).toLowerCase()} before you paint.`);
  const text = cardsOf(seat).length ? "" : textOf(seat);
  writeInTurn(seat, await ask("paint", { game: state.spot.game, text, cells: [...cells], weight }, signal));
}

async function endStroke(stroke) {
  whenRead((signal) => apply(stroke, signal));
  await whenRead(() => {}); // the stroke stays drawn until the reading has it
  forget(stroke);
}

function forget(stroke) {
  strokes.delete(stroke);
  show();
}

/** A quick hand skips cells between two events, so the whole line from the last point is painted. */
function drag({ clientX, clientY }) {
  if (!dragged) return;
  const [fromX, fromY] = lastPoint;
  const steps = Math.ceil(Math.hypot(clientX - fromX, clientY - fromY) / STEP_PIXELS);
  for (let step = 1; step <= steps; step++) {
    const [x, y] = [fromX + ((clientX - fromX) * step) / steps, fromY + ((clientY - fromY) * step) / steps];
    const cell = document.elementFromPoint(x, y)?.closest("#range-grid button");
    if (cell && isNearMiddle(cell.getBoundingClientRect(), x, y)) addCell(dragged, cell.dataset.name);
  }
  lastPoint = [clientX, clientY];
}

/** So that a stroke down the pairs leaves out the cells whose corners it crosses. */
const isNearMiddle = ({ left, top, width, height }, x, y) =>
  Math.hypot((x - left) / width - 0.5, (y - top) / height - 0.5) < 0.48;

const release = (finish) => () => {
  if (dragged) finish(dragged);
  dragged = null;
};

function showSlider(range) {
  const typed = /^(\d+)%$/.exec(textOf(state.painted));
  best.value = typed ? typed[1] : Math.round(100 * (range?.share ?? 0));
  setText(find("#top output"), typed ? `${best.value}%` : "–");
}

function show() {
  if (!state.reading) return;
  const range = rangeOf(state.painted);
  const hasGrid = rules().grid.length > 0;
  setText(find("#range-title"), `Range for ${playerName(state.painted).toLowerCase()}`);
  const hint = hasGrid && !errorOf(state.painted) ? "Click or drag to paint" : "";
  setText(find("#range-size"), range ? `${combos(range.hands)} · ${percent(range.share)}` : hint);
  find("#top").hidden = !rules().has_percentages;
  find("#painter").hidden = !hasGrid;
  find("#notation").hidden = hasGrid;
  showSlider(range);
  if (!hasGrid) return;
  for (const cell of cellsOf(grid, rules().grid)) {
    const { name } = cell.dataset;
    cell.className = { s: "suited", o: "offsuit" }[name[2]] ?? "pair";
    cell.dataset.weight = range?.cells[name] ?? 0;
    drawCell(cell);
  }
}

function startSlider() {
  let before; // the text when the slider was last touched
  const slideTo = (text) => text === textOf(state.painted) || write(state.painted, text, `top-${state.painted}`);
  best.oninput = () => {
    slideTo(Number(best.value) ? `${best.value}%` : "");
    setText(find("#top output"), `${best.value}%`);
  };
  best.onpointerdown = () => (before = textOf(state.painted));
  best.onpointercancel = () => slideTo(before); // the finger was scrolling
}

export function startRange() {
  startSlider();
  brush.oninput = () => setText(find("#weight output"), `${brush.value}%`);
  brush.oninput();
  onCell(grid, "pointerdown", (name, event) => {
    if (event.button !== 0 || dragged) return;
    dragged = beginStroke(name);
    lastPoint = [event.clientX, event.clientY];
  });
  // A click that no pointer made comes from the keyboard or a screen reader.
  onCell(grid, "click", (name, event) => event.detail === 0 && endStroke(beginStroke(name)));
  window.addEventListener("pointermove", drag);
  window.addEventListener("pointerup", release(endStroke));
  window.addEventListener("pointercancel", release(forget)); // the finger was scrolling
  on("read aim", show);
}

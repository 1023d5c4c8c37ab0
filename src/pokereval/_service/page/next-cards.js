// The chosen player's equity after each card that can come. Pressing one deals it.

import { bySuit, cardInWords, face } from "./cards.js";
import { cellsOf, onCell } from "./cells.js";
import { pick } from "./deck.js";
import { fill, find, make, setText } from "./dom.js";
import { percent, points, precision, tint } from "./format.js";
import { follow } from "./question.js";
import { on, rules, state, whenRead } from "./state.js";

const LEAST_SWING = 0.15; // in equity, for the deepest tint

let report = null; // it has every player's equities

function draw() {
  const seat = state.spot.chosen;
  const now = report.equity[seat];
  const after = new Map(report.rows.map(({ card, equity }) => [card, equity[seat]]));
  const swing = Math.max(LEAST_SWING, ...[...after.values()].map((equity) => Math.abs(equity - now)));
  for (const cell of cellsOf(find("#next-deck"), bySuit(rules().deck))) {
    const { name } = cell.dataset;
    const equity = after.get(name);
    cell.className = after.has(name) ? "tinted" : "absent";
    cell.setAttribute("aria-disabled", !after.has(name));
    cell.setAttribute("aria-label", `${cardInWords(name)}, ${after.has(name) ? percent(equity) : "cannot come"}`);
    cell.title = after.has(name) ? percent(equity) : "";
    fill(cell, face(name), make("small", {}, after.has(name) ? points(equity) : "–"));
    if (after.has(name)) tint(cell, (equity - now) / swing);
  }
  setText(find("#next-note"), `In percent, against ${percent(now)} now. Press a card to deal it.`);
}

export function startNextCards() {
  onCell(find("#next-deck"), "click", (name, { target }) => {
    if (target.closest(".tinted")) whenRead(() => state.reading.board.includes(name) || pick("board", name));
  });
  follow("next_cards", {
    stderrs: { rough: 0.01, fine: 0.001 },
    show(answer) {
      report = answer;
      draw();
      return precision(answer.exact, answer.stderr);
    },
    clear: () => (report = null),
  });
  on("change", () => state.spot.chosen < report?.equity.length && draw());
}

// The chosen player's made hands and draws. Pressing one keeps the grid of equities to it.

import { card } from "./cards.js";
import { showOnly } from "./combos.js";
import { fill, find, make } from "./dom.js";
import { amount, capital, combos, percent } from "./format.js";
import { follow } from "./question.js";
import { rules, state } from "./state.js";

let pressed = null;

function press(found) {
  pressed = found?.name;
  for (const button of document.querySelectorAll("#classes button.class")) {
    button.setAttribute("aria-pressed", button.dataset.name === pressed);
  }
  showOnly(found);
}

const labelOf = ({ label }) => make("span", { lang: state.spot.language }, capital(label));

function list(title, classes, hands) {
  const mayPress = rules().grid.length > 0;
  const row = (found) => {
    const onclick = () => press(pressed === found.name ? null : found);
    const parts = [labelOf(found), make("small", {}, amount(found.share * hands)), make("b", {}, percent(found.share))];
    const pressing = mayPress && { "data-name": found.name, onclick, title: "Show only these on the grid" };
    return make(
      "li",
      {},
      make(mayPress ? "button.class" : "div.class", { "--share": found.share, ...pressing }, parts),
    );
  };
  return make(
    "div",
    {},
    make("h4", {}, title),
    classes.length ? make("ul", {}, classes.map(row)) : make("p.note", {}, "None"),
  );
}

function oneHand(best, classes) {
  const five = make("span.held", {}, best.cards.split(" ").map(card));
  const tags = classes.map((found) => make("li", {}, labelOf(found)));
  return [make("p.best", {}, five, labelOf({ label: best.name })), make("ul.tags", {}, tags)];
}

/** Only a player whose cards are known has a `best` five. */
function show({ made, draws, hands, best }) {
  const found = [...made, ...draws];
  const lists = () => make("div.classes", {}, list("Made", made, hands), list("Draws", draws, hands));
  fill(find("#classes .answer"), best ? oneHand(best, found) : lists());
  press(best ? null : found.find(({ name }) => name === pressed));
  return best ? "" : combos(hands);
}

export function startClasses() {
  follow("classes", { keys: ["chosen", "language"], show, clear: () => press(null) });
}

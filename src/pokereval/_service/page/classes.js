// The chosen player's made hands and draws. Pressing one keeps the grid of equities to it.

import { showOnly } from "./combos.js";
import { fill, find, make } from "./dom.js";
import { amount, capital, combos, percent } from "./format.js";
import { follow } from "./question.js";
import { cardsOf, state } from "./state.js";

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
  const mayPress = state.reading.questions.includes("combos");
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

function show({ made, draws, hands }) {
  const found = [...made, ...draws];
  const isOneHand = cardsOf(state.spot.chosen).length === state.spot.size;
  const shown = isOneHand
    ? make(
        "ul.tags",
        {},
        found.map((one) => make("li", {}, labelOf(one))),
      )
    : make("div.classes", {}, list("Made", made, hands), list("Draws", draws, hands));
  fill(find("#classes .answer"), shown);
  press(isOneHand ? null : found.find(({ name }) => name === pressed));
  return isOneHand ? "" : combos(hands);
}

export function startClasses() {
  follow("classes", { keys: ["chosen", "language"], show, clear: () => press(null) });
}

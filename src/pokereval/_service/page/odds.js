// The chosen player's chance of each category of hand, street by street.

import { fill, find, make } from "./dom.js";
import { capital, percent } from "./format.js";
import { follow } from "./question.js";
import { rules, state } from "./state.js";

function show({ odds, labels, is_river: isRiver }) {
  const streets = Object.entries(odds);
  const at = (street) => (streets.length === 3 && street === streets[1][0] ? ".middle" : "");
  const heading = (street) =>
    make(`th${at(street)}`, { colspan: 2, scope: "colgroup" }, `${isRiver ? "On" : "By"} the ${street}`);
  const parts = ([street]) => ["exactly", "or better"].map((text) => make(`th${at(street)}`, { scope: "col" }, text));
  const chance = (kind, share) => make(kind, { "--share": share }, share ? percent(share) : "–");
  const row = (name) =>
    make(
      "tr",
      {},
      make("th", { scope: "row", lang: state.spot.language }, capital(labels[name])),
      streets.map(([street, by]) => [
        chance(`td.exactly${at(street)}`, by[name].exactly),
        chance(`td.or-better${at(street)}`, by[name].or_better),
      ]),
    );
  const possible = Object.keys(streets[0][1]).filter((name) => streets.some(([, by]) => by[name].exactly));
  const head = make(
    "thead",
    {},
    make(
      "tr",
      {},
      make("td", { rowspan: 2 }),
      streets.map(([street]) => heading(street)),
    ),
    make("tr", {}, streets.map(parts)),
  );
  const table = make("table", {}, head, make("tbody", {}, possible.map(row)));
  const note = `${rules().has_low ? "For the high hand. " : ""}What the board makes by itself counts too.`;
  fill(find("#odds .answer"), make("div.scrolls", {}, table), make("p.note", {}, note));
  return "Exact";
}

export function startOdds() {
  follow("odds", { keys: ["chosen", "language"], show });
}

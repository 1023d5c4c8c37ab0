// On a river: each player's best five, who wins and why, and with bets who is paid what.

import { card } from "./cards.js";
import { fill, find, make, resize, setError, setValue } from "./dom.js";
import { capital, playerName } from "./format.js";
import { follow } from "./question.js";
import { change, on, state } from "./state.js";

const names = (seats) => new Intl.ListFormat("en-GB").format(seats.map((seat) => String(seat + 1)));

const players = (seats) => `${seats.length > 1 ? "Players" : "Player"} ${names(seats)}`;

const inLanguage = (kind, text) => make(kind, { lang: state.spot.language }, capital(text));

function side({ hands, winners, reason }, half) {
  const verdict = winners.length
    ? `${players(winners)} ${winners.length > 1 ? "split" : "wins"}${half}`
    : "Nobody has a low";
  const row = (hand, seat) =>
    make(
      winners.includes(seat) ? "li.winner" : "li",
      {},
      make(
        "span.title",
        {},
        playerName(seat),
        winners.includes(seat) && make("span.won", {}, winners.length > 1 ? "✓ splits" : "✓ wins"),
      ),
      hand && make("span.held", {}, hand.cards.split(" ").map(card)),
      hand ? inLanguage("span.name", hand.name) : make("span.name.note", {}, "No low"),
    );
  const details = [inLanguage("p.reason", `${reason}.`), make("ul.best-hands", {}, hands.map(row))];
  return [make("p.verdict", {}, verdict), winners.length > 0 && details];
}

function pots({ pots, refunds, payouts, net }) {
  const award = ({ seat, amount, side }) =>
    `${playerName(seat)} takes ${amount}${side === "low" ? " for the low" : ""}`;
  const pot = ({ amount, eligible, awards }, number) =>
    make(
      "li",
      {},
      make("b", {}, `${number ? `Side pot ${number}` : "Main pot"}: ${amount}`),
      make("span.note", {}, ` for ${players(eligible).toLowerCase()}`),
      make("p", {}, `${awards.map(award).join(". ")}.`),
    );
  const signed = (amount) => (Number(amount) > 0 ? `+${amount}` : String(amount).replace("-", "−"));
  const row = (paid, seat) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, playerName(seat)),
      [refunds[seat], paid, signed(net[seat])].map((text) => make("td", {}, String(text))),
    );
  const head = make(
    "tr",
    {},
    make("td"),
    ["uncalled", "won", "net"].map((text) => make("th", { scope: "col" }, text)),
  );
  return [
    make("ol.pots", {}, pots.map(pot)),
    make("table", {}, make("thead", {}, head), make("tbody", {}, payouts.map(row))),
    pots.some(({ awards }) => awards.length > 1) &&
      make("p.note", {}, "Player 1 is on the button’s left, and so first for an odd chip."),
  ];
}

function show(answer) {
  const sides = answer.low ? [side(answer, " the high"), side(answer.low, " the low")] : side(answer, "");
  fill(find("#showdown .answer"), sides);
  if (answer.settlement) fill(find("#pots"), pots(answer.settlement));
  else if (answer.bets_error) fill(find("#pots"), make("p.error", { role: "alert" }, answer.bets_error));
  else
    fill(
      find("#pots"),
      make("p.note", {}, "With an amount for every player, the main pot and any side pots show here."),
    );
  return "";
}

function betField(seat) {
  const oninput = ({ target }) => change({ bets: state.spot.bets.with(seat, target.value) }, `bet-${seat}`);
  const input = make("input", {
    id: `bet-${seat}`,
    type: "text",
    inputmode: "decimal",
    autocomplete: "off",
    "aria-describedby": `bet-error-${seat}`,
    oninput,
  });
  return make(
    "div",
    {},
    make("label", {}, playerName(seat), input),
    make("p.error", { id: `bet-error-${seat}`, role: "alert" }),
  );
}

export function startShowdown() {
  on("change", () => {
    resize(find("#bets"), state.spot.bets.length, betField);
    state.spot.bets.forEach((text, seat) => setValue(find(`#bet-${seat}`), text));
  });
  on("read", () =>
    state.spot.bets.forEach((_, seat) => setError(find(`#bet-${seat}`), state.reading.errors[`bet${seat}`])),
  );
  follow("showdown", { keys: ["bets", "language"], show });
}

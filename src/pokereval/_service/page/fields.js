// The rows in which the players, the board and the dead cards are shown and typed.

import { cardsUpTo } from "./cards.js";
import { fill, find, make, resize, setError, setText, setValue } from "./dom.js";
import { capital, combos, percent, playerName } from "./format.js";
import {
  aim,
  cardsOf,
  change,
  choose,
  errorOf,
  everyField,
  inTurn,
  on,
  rangeOf,
  rules,
  state,
  textOf,
  write,
} from "./state.js";

const SHARED = { board: ["Board", "such as Kh 9s 4d"], dead: ["Dead cards", "none"] };
const FEWEST_PLAYERS = 2;

function select(field, isByPointer) {
  aim(field);
  if (typeof field === "number") choose(field);
  // On a phone the deck is further down. One who uses the keyboard must go on seeing the focus.
  if (isByPointer) find("#deck").scrollIntoView({ block: "nearest" });
}

function clear(field) {
  aim(field);
  if (textOf(field)) write(field, "");
}

function removePlayer(seat) {
  const { players, bets, chosen } = state.spot;
  const next = Math.min(chosen > seat ? chosen - 1 : chosen, players.length - 2);
  change({ players: players.toSpliced(seat, 1), bets: bets.toSpliced(seat, 1), chosen: next });
  aim(next);
  if (document.activeElement === document.body || document.activeElement.hidden) find("#add-player").focus();
}

const isFull = () => state.spot.players.length >= rules().most_players;

function addPlayer() {
  if (isFull()) return;
  const { players, bets } = state.spot;
  change({ players: [...players, ""], bets: [...bets, ""] });
  aim(players.length);
}

function row(field, title, placeholder) {
  const isPlayer = typeof field === "number";
  // An <input> would drop the line ends of a pasted range.
  const input = make("textarea", {
    id: `text-${field}`,
    rows: 1,
    placeholder,
    "aria-label": title,
    "aria-describedby": `error-${field}`,
    autocomplete: "off",
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: false,
    onclick: () => inTurn(() => aim(field)), // and not on focus, or Tab would change the target on its way to the deck
    oninput: () => {
      write(field, input.value, `text-${field}`);
      aim(field);
    },
    onkeydown: (event) => event.key === "Enter" && event.preventDefault(),
  });
  const tool = (kind, label, text, onclick) =>
    make(`button.quiet.${kind}`, { "aria-label": label, title: label, onclick }, text);
  return make(
    isPlayer ? "li.field.player" : "div.field",
    { id: `field-${field}` },
    make(
      "button.holding",
      { onclick: ({ detail }) => inTurn(() => select(field, detail > 0)) },
      make("span.title", {}, title),
      make("span.held"),
    ),
    isPlayer && [make("div.figures"), make("div.sides")],
    make(
      "div.entry",
      {},
      input,
      tool("clear", `Clear ${title.toLowerCase()}`, "Clear", () => clear(field)),
      isPlayer && tool("remove", `Remove ${title.toLowerCase()}`, "✕", () => removePlayer(field)),
    ),
    make("p.error", { id: `error-${field}`, role: "alert" }),
  );
}

function showTexts() {
  const count = state.spot.players.length;
  const rows = resize(find("#players"), count, (seat) => row(seat, playerName(seat), "random, or type a range"));
  rows.forEach((shown) => (find(".remove", shown).hidden = count <= FEWEST_PLAYERS));
  find("#players").classList.toggle("many", count > 4);
  find("#add-player").setAttribute("aria-disabled", isFull());
  for (const field of everyField()) {
    setValue(find(`#text-${field}`), textOf(field));
    find(`#field-${field} .clear`).setAttribute("aria-disabled", !textOf(field));
    find(`#field-${field} .holding`).setAttribute("aria-pressed", field === state.target);
  }
}

function held(field) {
  const cards = cardsOf(field);
  if (field === "board") return cardsUpTo(cards, rules().board_size);
  if (field === "dead") return cardsUpTo(cards, cards.length || 1);
  const range = rangeOf(field);
  if (range) return make("span.range-tag", {}, make("b", {}, `${percent(range.share)} range`), combos(range.hands));
  return cardsUpTo(cards, state.spot.size);
}

function showReading() {
  for (const field of everyField()) {
    fill(find(`#field-${field} .held`), held(field));
    setError(find(`#text-${field}`), errorOf(field));
  }
  setText(find("#spot-error"), capital(errorOf("spot") ?? ""));
}

export function startFields() {
  fill(
    find("#shared"),
    Object.entries(SHARED).map(([field, [title, placeholder]]) => row(field, title, placeholder)),
  );
  find("#add-player").onclick = addPlayer;
  on("change aim", showTexts);
  on("read", showReading);
}

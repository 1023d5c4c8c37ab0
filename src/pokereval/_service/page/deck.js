// Picking cards.

import { bySuit, cardInWords, face } from "./cards.js";
import { cellsOf, onCell } from "./cells.js";
import { fill, find, setChoices, setText } from "./dom.js";
import { playerName } from "./format.js";
import {
  aim,
  cardsOf,
  errorOf,
  everyField,
  inTurn,
  on,
  rangeOf,
  rules,
  state,
  textOf,
  whenRead,
  writeInTurn,
} from "./state.js";

const fieldName = (field) => ({ board: "Board", dead: "Dead" })[field] ?? playerName(field);

const holderOf = (name) => everyField().find((field) => cardsOf(field).includes(name));

/** Where a card goes. It never takes the place of a range, which may have been long work. */
const receiver = () => (rangeOf(state.target) ? "board" : state.target);

/** Nor does it take the place of text that could not be read. */
const hasRoom = (field) => !errorOf(field) && (field !== "board" || cardsOf(field).length < rules().board_size);

function pickForPlayer(seat, name) {
  const { size, players } = state.spot;
  const held = cardsOf(seat);
  // A card more than a hand has begins a new hand.
  const cards = held.includes(name)
    ? held.filter((card) => card !== name)
    : [...(held.length < size ? held : []), name];
  writeInTurn(seat, cards.length ? cards.join("") + "??".repeat(size - cards.length) : "");
  const nextEmpty = players.findIndex((_, other) => other > seat && !textOf(other).trim());
  if (cards.length === size && state.target === seat) aim(nextEmpty < 0 ? "board" : nextEmpty);
}

/** Give a card to a field, or take it back if the field has it. */
export function pick(field, name) {
  const holder = holderOf(name);
  if (holder !== field && (holder !== undefined || !hasRoom(field))) return;
  if (typeof field === "number") return pickForPlayer(field, name);
  const held = cardsOf(field);
  writeInTurn(field, (holder === field ? held.filter((card) => card !== name) : [...held, name]).join(" "));
}

function showTargets() {
  const choices = everyField().map((field) => ({
    text: typeof field === "number" ? `P${field + 1}` : fieldName(field),
    label: fieldName(field),
    isOn: field === receiver(),
    choose: () => inTurn(() => aim(field)),
  }));
  setChoices(find("#targets"), choices);
}

function note() {
  if (errorOf(receiver())) return "Correct or clear the text before you pick cards.";
  return receiver() === state.target
    ? ""
    : `To pick a hand for ${playerName(state.target).toLowerCase()}, clear the range.`;
}

function show() {
  if (!state.reading) return;
  showTargets();
  setText(find("#deck-note"), note());
  for (const cell of cellsOf(find("#deck"), bySuit(rules().deck))) {
    const { name } = cell.dataset;
    const holder = holderOf(name);
    const isOwn = holder === receiver();
    const isUsed = holder !== undefined && !isOwn;
    if (!cell.firstChild) fill(cell, face(name));
    cell.className = isUsed ? "card used" : "card";
    cell.setAttribute("aria-pressed", isOwn);
    cell.setAttribute("aria-disabled", isUsed || (!isOwn && !hasRoom(receiver())));
    cell.setAttribute("aria-label", cardInWords(name) + (isUsed ? `, used: ${fieldName(holder)}` : ""));
    cell.title = isUsed ? `Used: ${fieldName(holder)}` : "";
  }
}

export function startDeck() {
  onCell(find("#deck"), "click", (name) => whenRead(() => pick(receiver(), name)));
  on("read aim", show);
}

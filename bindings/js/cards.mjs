// Reads cards into the module's memory: from text, an array of names or an array of numbers.
import { MOST_CARDS, memory, readText, textAt, wasm, writeText } from "./module.mjs";

/** What a value is, for an error. */
export function kindOf(value) {
  if (value === null) return "null";
  return typeof value === "object" ? Object.prototype.toString.call(value).slice(8, -1) : typeof value;
}

/** An array or a typed array. Unlike instanceof, these tests also know those of another frame or test sandbox. */
export function isList(value) {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && value.length !== undefined);
}

function parse(text, at) {
  writeText(text);
  const count = wasm.pokereval_parse_cards(textAt, at, MOST_CARDS);
  if (count >= 0) return count;
  throw new RangeError(`cannot read ${JSON.stringify(text)} from ${JSON.stringify(readText(textAt - 1 - count))} on`);
}

/** Reads an entry of a list that is not the number of a card. */
function readName(entry, at) {
  if (typeof entry === "number") throw new RangeError(`${entry} is not a card; cards are 0 to 51`);
  if (typeof entry !== "string") throw new TypeError(`a card must be a name or a number, not ${kindOf(entry)}`);
  if (parse(entry, at) !== 1) throw new RangeError(`${JSON.stringify(entry)} is not one card`);
}

/** Writes the cards from `at` on, and counts them. */
export function readCards(cards, at) {
  if (typeof cards === "string") return parse(cards, at);
  if (!isList(cards)) throw new TypeError(`cards must be text such as "As Kd" or an array, not ${kindOf(cards)}`);
  const count = cards.length;
  if (count > MOST_CARDS) throw new RangeError(`${count} cards are more than a deck has`);
  for (let i = 0; i < count; i++) {
    const card = cards[i];
    if (typeof card === "number" && card >>> 0 === card && card < 52) memory[at + i] = card;
    else readName(card, at + i);
  }
  return count;
}

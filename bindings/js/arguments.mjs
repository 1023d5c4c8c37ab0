// Reads the arguments of the calls on a deal: the options, the seats, and cards that may be left out.
import { isList, kindOf, readCards } from "./cards.mjs";
import { COMBOS, cardsAt, memory, weightsAt } from "./module.mjs";
import { HOLDEM, OMAHA } from "./ranking.mjs";

const NO_CARD = 255;
const MOST_SEATS = 32;
const NO_OPTIONS = {};
const weightsInMemory = new Float64Array(memory.buffer, weightsAt, COMBOS);

/** Whether a value is a plain object, of any frame. An instance of a class may be meant as a board, so it is not one. */
export function isOptions(value) {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** A misspelt option is refused, since without it the answer would be to another question. */
export function readOptions(options, names, argumentCount) {
  if (argumentCount > 3) throw new TypeError("the arguments are the cards, the whole board, and one object of options");
  if (options === undefined || options === null) return NO_OPTIONS;
  if (!isOptions(options)) throw new TypeError(`the options must be a plain object, not ${kindOf(options)}`);
  for (const name in options) {
    if (!names.includes(name)) throw new TypeError(`there is no option "${name}" here, only ${names.join(" and ")}`);
  }
  return options;
}

export function readGame(game = "holdem") {
  if (game === "holdem") return HOLDEM;
  if (game === "omaha") return OMAHA;
  throw new RangeError(
    `the game must be "holdem" or "omaha", not ${typeof game === "string" ? `"${game}"` : kindOf(game)}`,
  );
}

/** As readCards, but an error names the place, which is a seat if it is a number. */
function readPlace(place, cards, at) {
  try {
    return readCards(cards, at);
  } catch (error) {
    throw new error.constructor(`${typeof place === "number" ? `seat ${place}` : place}: ${error.message}`);
  }
}

export function readOptionalCards(place, cards, at) {
  return cards === undefined || cards === null ? 0 : readPlace(place, cards, at);
}

/** Writes the hands one after another from `cardsAt` on, and gives the number of cards in each. */
export function readSeats(hands, mayBeOut) {
  if (!Array.isArray(hands)) throw new TypeError(`the hands must be an array, not ${kindOf(hands)}`);
  if (hands.length > MOST_SEATS) throw new RangeError(`${hands.length} seats are more than a table has`);
  let size = 0;
  for (let seat = 0; seat < hands.length; seat++) {
    const at = cardsAt + seat * size;
    const count = hands[seat] === null ? 0 : readPlace(seat, hands[seat], at);
    if (!count) {
      if (!mayBeOut) throw new RangeError(`seat ${seat} has no cards, but every hand must be known`);
      for (let i = 0; i < size; i++) memory[at + i] = NO_CARD;
    } else if (!size) {
      // Only now is it known how much room the empty seats before this one take.
      size = count;
      if (seat) memory.copyWithin(at + seat * size, at, at + size).fill(NO_CARD, at, at + seat * size);
    } else if (count !== size) {
      throw new RangeError(`seat ${seat} has ${count} cards, but an earlier seat has ${size}`);
    }
  }
  if (!size) throw new RangeError("no seat has cards");
  return size;
}

/** Gives where the weights are, or 0 for none. */
export function readWeights(weights) {
  if (weights === undefined || weights === null) return 0;
  if (!isList(weights)) {
    throw new TypeError(`the weights must be an array of ${COMBOS} numbers, not ${kindOf(weights)}`);
  }
  if (weights.length !== COMBOS) throw new RangeError(`there must be ${COMBOS} weights, not ${weights.length}`);
  for (let combo = 0; Array.isArray(weights) && combo < COMBOS; combo++) {
    const weight = weights[combo];
    if (typeof weight !== "number") throw new TypeError(`weight ${combo} must be a number, not ${kindOf(weight)}`);
  }
  weightsInMemory.set(weights);
  return weightsAt;
}

// Ranks high hands of five to seven cards. It needs only the smallest group of tables.
import { isList, kindOf, readCards } from "./cards.mjs";
import { BLOCK, cardsAt, errorAt, memory, refusal, resultAt, wasm } from "./module.mjs";

export const HOLDEM = 0;
export const OMAHA = 1;
const blockRanks = new Int16Array(memory.buffer, resultAt, BLOCK);

/** Why a hand has no rank. The calls that rank give no reason, so the one that does is asked. */
export function whyNoRank(game, at, size, boardAt, boardSize, prefix) {
  wasm.pokereval_best_five(game, at, size, boardAt, boardSize, resultAt, resultAt + 4, errorAt);
  return refusal(prefix);
}

export function rank(cards, index, mapped) {
  // A board or a card must not be dropped in silence. But `map` passes an index, and then the array that it maps.
  const isIndex = typeof index === "number" && (typeof cards === "string" || isList(mapped));
  if (index !== undefined && !isIndex) {
    throw new TypeError("rank takes all the cards together; for a board there are evaluate and rankOmaha");
  }
  const size = readCards(cards, cardsAt);
  const found = wasm.pokereval_rank_hand(cardsAt, size);
  if (!found) throw whyNoRank(HOLDEM, cardsAt, size, 0, 0);
  return found;
}

export function rankHands(bytes, size) {
  // Other arrays would be cut down to bytes, which can turn a wrong number into a card.
  if (kindOf(bytes) !== "Uint8Array") throw new TypeError(`the hands must be a Uint8Array, not ${kindOf(bytes)}`);
  if (size !== 5 && size !== 6 && size !== 7) {
    throw new RangeError(`a hand has 5 to 7 cards, not ${typeof size === "number" ? size : kindOf(size)}`);
  }
  if (bytes.length % size) throw new RangeError(`${bytes.length} cards do not divide into hands of ${size}`);
  const ranks = new Int16Array(bytes.length / size);
  for (let done = 0; done < ranks.length; done += BLOCK) {
    const count = Math.min(BLOCK, ranks.length - done);
    memory.set(bytes.subarray(done * size, (done + count) * size), cardsAt);
    if (wasm.pokereval_rank_hands(cardsAt, count, size, resultAt)) {
      const bad = blockRanks.indexOf(0);
      throw whyNoRank(HOLDEM, cardsAt + bad * size, size, 0, 0, `hand ${done + bad}: `);
    }
    ranks.set(blockRanks.subarray(0, count), done);
  }
  return ranks;
}

export function category(rank) {
  if (typeof rank !== "number") throw new TypeError(`a rank must be a number, not ${kindOf(rank)}`);
  const found = (rank | 0) === rank ? wasm.pokereval_category(rank) : -1;
  if (found < 0) throw new RangeError(`${rank} is not a rank; ranks are 1 to 7462`);
  return found;
}

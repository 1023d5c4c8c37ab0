// pokereval for JavaScript. It loads pokereval.wasm from beside itself; `make wasm` builds both.
//
// A card is a byte, 4 * rank + suit. A hand's rank is from 1 to 7462, and the higher one wins.
// A bad hand throws a RangeError that names the cause, and an argument of the wrong type a TypeError.

const address = new URL("pokereval.wasm", import.meta.url);

async function moduleBytes() {
  if (address.protocol === "file:") {
    const files = "node:fs/promises"; // in a variable, so that a bundler for browsers does not look for it
    return (await import(/* webpackIgnore: true */ /* @vite-ignore */ files)).readFile(address);
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} gave the status ${response.status}`);
  return response.arrayBuffer();
}

const wasm = (await WebAssembly.instantiate(await moduleBytes())).instance.exports;

// Calls pass through one page of the module's memory, which never grows again.
const PAGE = 65536;
const BLOCK = 4096; // hands
const DECK = 52;
const LONGEST_TEXT = 1000; // characters, of at most three bytes each
const MOST_IN_TEXT = LONGEST_TEXT / 2; // cards
const cardsAt = wasm.memory.grow(1) * PAGE;
const boardAt = cardsAt + MOST_IN_TEXT;
const ranksAt = cardsAt + 7 * BLOCK;
const textAt = ranksAt + 2 * BLOCK;
const memory = new Uint8Array(wasm.memory.buffer);
const blockRanks = new Int16Array(wasm.memory.buffer, ranksAt, BLOCK);
const textBytes = memory.subarray(textAt, textAt + 3 * LONGEST_TEXT + 1);
const encoder = new TextEncoder();

/** Reads a text's cards into memory at `at`, and counts them. */
function parse(text, at) {
  if (typeof text !== "string") throw new TypeError(`cards must be text such as "As Kd", not ${typeof text}`);
  if (text.length > LONGEST_TEXT) throw new RangeError(`the text of a hand has at most ${LONGEST_TEXT} characters`);
  // The module would take a NUL for the end, and leave the rest unread.
  if (text.includes("\0")) throw new RangeError(`${JSON.stringify(text)} has a NUL character`);
  const length = encoder.encodeInto(text, textBytes).written;
  textBytes[length] = 0;
  const count = wasm.pokereval_parse_cards(textAt, at, MOST_IN_TEXT);
  if (count >= 0) return count;
  const rest = new TextDecoder().decode(textBytes.subarray(-1 - count, length));
  throw new RangeError(`cannot read ${JSON.stringify(text)} from ${JSON.stringify(rest)} on`);
}

function checkSize(what, size, least, most) {
  if (Number.isInteger(size) && size >= least && size <= most) return;
  throw new RangeError(`${what} has ${least} to ${most} cards, not ${typeof size === "number" ? size : typeof size}`);
}

/** Why the module refused these cards, which are of the right number. */
function fault(cards) {
  const card = cards.find((card, at) => card >= DECK || cards.indexOf(card) < at);
  if (card >= DECK) return `${card} is not a card; cards are 0 to 51`;
  return `${"23456789TJQKA"[card >> 2]}${"cdhs"[card & 3]} appears twice`;
}

function cardsIn(at, count) {
  return memory.subarray(at, at + count);
}

/**
 * Ranks the best five of five to seven cards.
 * @param {string} text such as "As Kd 10h 9c 2s"
 * @returns {number}
 */
export function rank(text) {
  // A board must not be dropped in silence. A number is the index that `map` passes.
  if (arguments.length > 1 && typeof arguments[1] !== "number") {
    throw new TypeError("rank takes all the cards in one text; for Omaha there is rankOmaha");
  }
  const size = parse(text, cardsAt);
  checkSize("a hand", size, 5, 7);
  const found = wasm.pokereval_rank_hand(cardsAt, size);
  if (!found) throw new RangeError(fault(cardsIn(cardsAt, size)));
  return found;
}

/**
 * Ranks the best hand of exactly two hole cards and three of the board.
 * @param {string} hole four to six cards
 * @param {string} board three to five cards
 * @returns {number}
 */
export function rankOmaha(hole, board) {
  if (arguments.length > 2) throw new TypeError("rankOmaha takes the whole board in one text");
  const holeSize = parse(hole, cardsAt);
  const boardSize = parse(board, boardAt);
  checkSize("an Omaha hand", holeSize, 4, 6);
  checkSize("a board", boardSize, 3, 5);
  const found = wasm.pokereval_rank_omaha(cardsAt, holeSize, boardAt, boardSize);
  if (!found) throw new RangeError(fault([...cardsIn(cardsAt, holeSize), ...cardsIn(boardAt, boardSize)]));
  return found;
}

/**
 * Ranks many hands on the vector kernel.
 * @param {Uint8Array} bytes the hands, one after another
 * @param {number} size the cards in each, from five to seven
 * @returns {Int16Array}
 */
export function rankHands(bytes, size) {
  // Other arrays would be cut down to bytes, which can turn a wrong number into a card. Unlike instanceof, the tag
  // also knows the arrays of another frame or test sandbox.
  if (bytes?.[Symbol.toStringTag] !== "Uint8Array") throw new TypeError("the hands must be a Uint8Array");
  checkSize("a hand", size, 5, 7);
  if (bytes.length % size) throw new RangeError(`${bytes.length} cards do not divide into hands of ${size}`);
  const ranks = new Int16Array(bytes.length / size);
  for (let done = 0; done < ranks.length; done += BLOCK) {
    const count = Math.min(BLOCK, ranks.length - done);
    memory.set(bytes.subarray(done * size, (done + count) * size), cardsAt);
    if (wasm.pokereval_rank_hands(cardsAt, count, size, ranksAt)) {
      const bad = blockRanks.indexOf(0);
      throw new RangeError(`hand ${done + bad}: ${fault(cardsIn(cardsAt + bad * size, size))}`);
    }
    ranks.set(blockRanks.subarray(0, count), done);
  }
  return ranks;
}

/**
 * Says what a hand of this rank is called.
 * @param {number} rank
 * @returns {number} 0 high card, 1 pair, 2 two pair, 3 three of a kind, 4 straight, 5 flush, 6 full house,
 *   7 four of a kind, 8 straight flush
 */
export function category(rank) {
  if (typeof rank !== "number") throw new TypeError(`a rank must be a number, not ${typeof rank}`);
  const found = (rank | 0) === rank ? wasm.pokereval_category(rank) : -1;
  if (found < 0) throw new RangeError(`${rank} is not a rank; ranks are 1 to 7462`);
  return found;
}

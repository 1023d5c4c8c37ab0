// The calls on hands with a board. Each names only the groups of tables that it needs, so a bundler drops the others.
import { isOptions, readGame, readOptionalCards, readOptions, readSeats, readWeights } from "./arguments.mjs";
import { kindOf, readCards } from "./cards.mjs";
import { CARD_NAMES, LANES_TEXT, LEVELS_TEXT, NAMES_TEXT, OMAHA_TEXT } from "./generated.mjs";
import {
  boardAt,
  cardsAt,
  deadAt,
  errorAt,
  lend,
  memory,
  readText,
  refusal,
  resultAt,
  scratchAt,
  textAt,
  wasm,
  writeText,
} from "./module.mjs";
import { OMAHA, whyNoRank } from "./ranking.mjs";

const omahaAt = wasm.pe_omaha_text.value;
const namesAt = wasm.pe_names_text.value;
const lanesAt = wasm.pe_lanes_text.value;
const levelsAt = wasm.pe_levels_text.value;
const integers = new Int32Array(memory.buffer, resultAt, 1);
const doubles = new Float64Array(memory.buffer, resultAt, 32);
const knownNames = new Map(); // by address

export function rankOmaha(hole, board) {
  if (arguments.length > 2) throw new TypeError("rankOmaha takes the whole board together");
  const size = readCards(hole, cardsAt);
  const boardSize = readCards(board, boardAt);
  lend(omahaAt, OMAHA_TEXT);
  const found = wasm.pokereval_rank_omaha(cardsAt, size, boardAt, boardSize);
  if (!found) throw whyNoRank(OMAHA, cardsAt, size, boardAt, boardSize);
  return found;
}

function nameOf(rank, language = "en") {
  if (typeof language !== "string") throw new TypeError(`the language must be text, not ${kindOf(language)}`);
  writeText(language);
  if (wasm.pokereval_name(rank, textAt, resultAt, errorAt)) throw refusal();
  const at = integers[0];
  if (!knownNames.has(at)) knownNames.set(at, readText(at));
  return knownNames.get(at);
}

export function evaluate(cards, board, options) {
  if (arguments.length === 2 && isOptions(board)) return evaluate(cards, null, board);
  const { game: gameName, language } = readOptions(options, ["game", "language"], arguments.length);
  const game = readGame(gameName);
  const size = readCards(cards, cardsAt);
  const boardSize = readOptionalCards("the board", board, boardAt);
  if (game === OMAHA) lend(omahaAt, OMAHA_TEXT);
  lend(namesAt, NAMES_TEXT);
  const fiveAt = resultAt + 4;
  if (wasm.pokereval_best_five(game, cardsAt, size, boardAt, boardSize, resultAt, fiveAt, errorAt)) throw refusal();
  const rank = integers[0];
  const five = [0, 1, 2, 3, 4].map((place) => CARD_NAMES[memory[fiveAt + place]]);
  return { rank, category: wasm.pokereval_category(rank), name: nameOf(rank, language), cards: five };
}

/** One result for each seat, from every so many doubles. */
function bySeat(seats, first, step) {
  const values = [];
  for (let seat = 0; seat < seats; seat++) values.push(doubles[first + seat * step]);
  return values;
}

export function showdown(hands, board, options) {
  const game = readGame(readOptions(options, ["game"], arguments.length).game);
  const size = readSeats(hands, true);
  const boardSize = readOptionalCards("the board", board, boardAt);
  if (game === OMAHA) lend(omahaAt, OMAHA_TEXT);
  if (wasm.pokereval_showdown(game, cardsAt, hands.length, size, boardAt, boardSize, resultAt, errorAt)) {
    throw refusal();
  }
  return bySeat(hands.length, 0, 1);
}

export function equity(hands, board, options) {
  if (arguments.length === 2 && isOptions(board)) return equity(hands, null, board);
  const { game: gameName, dead } = readOptions(options, ["dead", "game"], arguments.length);
  const game = readGame(gameName);
  const size = readSeats(hands, false);
  const seats = hands.length;
  const boardSize = readOptionalCards("the board", board, boardAt);
  const deadSize = readOptionalCards("the dead cards", dead, deadAt);
  if (game === OMAHA) lend(omahaAt, OMAHA_TEXT);
  lend(lanesAt, LANES_TEXT);
  const status = wasm.pokereval_equity(
    game,
    cardsAt,
    seats,
    size,
    boardAt,
    boardSize,
    deadAt,
    deadSize,
    scratchAt,
    resultAt,
    errorAt,
  );
  if (status) throw refusal();
  return { equity: bySeat(seats, 0, 3), win: bySeat(seats, 1, 3), tie: bySeat(seats, 2, 3) };
}

export function equityAgainst(hand, board, options) {
  const { weights, dead } = readOptions(options, ["weights", "dead"], arguments.length);
  const size = readCards(hand, cardsAt);
  const boardSize = readOptionalCards("the board", board, boardAt);
  const deadSize = readOptionalCards("the dead cards", dead, deadAt);
  const range = readWeights(weights);
  lend(levelsAt, LEVELS_TEXT);
  const status = wasm.pokereval_equity_against(
    cardsAt,
    size,
    boardAt,
    boardSize,
    deadAt,
    deadSize,
    range,
    scratchAt,
    resultAt,
    errorAt,
  );
  if (status) throw refusal();
  return doubles[0];
}

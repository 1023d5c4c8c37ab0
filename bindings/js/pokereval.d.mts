// Every call throws a RangeError for a bad deal, which names the card, and a TypeError for an argument of a wrong type.
import type { Cards } from "./holdem.mjs";

export * from "./holdem.mjs";

/** A hand has two cards in Hold'em, which is the default, and four to six in Omaha. */
export type Game = "holdem" | "omaha";

export type Language = "en" | "es" | "it";

export interface Hand {
  /** As `rank` gives it. */
  rank: number;
  /** As `category` gives it. */
  category: number;
  /** Such as "two pair, kings and nines, ace kicker". No other rank has the same name. */
  name: string;
  /** The five that play, most significant first, such as ["Ks", "Kh", "9s", "9d", "As"]. */
  cards: string[];
}

/** Each array has an entry for each seat. */
export interface Equity {
  /** The expected share of the pot. */
  equity: number[];
  /** The chance of taking all of it. */
  win: number[];
  /** The chance of taking a part. */
  tie: number[];
}

export interface EvaluateOptions {
  game?: Game | undefined;
  /** Of the name; "en" by default. */
  language?: Language | undefined;
}

export interface EquityOptions {
  game?: Game | undefined;
  /** Cards that are out of the deck. */
  dead?: Cards | null | undefined;
}

export interface EquityAgainstOptions {
  /**
   * The opponent's range, as 1,326 weights from 0 to 1. That of the cards numbered low < high is at
   * high * (high - 1) / 2 + low. By default every hand weighs the same.
   */
  weights?: readonly number[] | (ArrayBufferView & ArrayLike<number>) | null | undefined;
  /** Cards that are out of the deck. */
  dead?: Cards | null | undefined;
}

/** Ranks the best hand of exactly two of four to six hole cards and three of a board of three to five. */
export function rankOmaha(hole: Cards, board: Cards): number;

/** Finds the best five of a hand on a board of three to five, and names them. */
export function evaluate(cards: Cards, board?: Cards | null, options?: EvaluateOptions): Hand;
/** Finds the best five of five to seven cards, and names them. */
export function evaluate(cards: Cards, options: EvaluateOptions): Hand;

/** Gives each of up to 32 seats its share of one pot, on a board of five. A seat that is null, or empty, is out. */
export function showdown(
  hands: readonly (Cards | null)[],
  board: Cards,
  options?: { game?: Game | undefined },
): number[];

/** Counts every runout of a board of up to five cards, for two to ten known hands. */
export function equity(hands: readonly Cards[], board?: Cards | null, options?: EquityOptions): Equity;
/** Counts every board, for two to ten known hands. */
export function equity(hands: readonly Cards[], options: EquityOptions): Equity;

/** The exact share of the pot of a Hold'em hand against one unknown hand, on a board of three to five. */
export function equityAgainst(hand: Cards, board: Cards, options?: EquityAgainstOptions): number;

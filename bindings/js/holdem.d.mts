/**
 * Text such as "As Kd" or "A♠10♥", an array of names, or an array of numbers. A card's number is 4 * rank + suit, from 0
 * for the two of clubs to 51 for the ace of spades, and the suits go clubs, diamonds, hearts, spades.
 */
export type Cards = string | readonly (string | number)[] | (ArrayBufferView & ArrayLike<number>);

/**
 * Ranks the best five of five to seven cards, from 1 to 7462. The higher rank wins.
 * @throws {RangeError} for a bad hand, such as "As appears twice"
 */
export function rank(cards: Cards): number;

/**
 * Ranks many hands on the vector kernel.
 * @param bytes the hands' numbers, one hand after another
 * @param size the cards in each, from five to seven
 * @throws {RangeError} that names the first bad hand
 */
export function rankHands(bytes: Uint8Array, size: number): Int16Array;

/**
 * Says what kind of hand has a rank: 0 high card, 1 pair, 2 two pair, 3 three of a kind, 4 straight, 5 flush,
 * 6 full house, 7 four of a kind, 8 straight flush.
 */
export function category(rank: number): number;

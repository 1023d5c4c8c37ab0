// How a card looks. The service names it by a rank and a suit, such as "Ah".

import { make } from "./dom.js";

// The mark after each symbol asks for a letter's shape, and not an emoji.
const SUITS = { s: ["♠︎", "spades"], h: ["♥︎", "hearts"], d: ["♦︎", "diamonds"], c: ["♣︎", "clubs"] };
const RANK_WORDS = { A: "ace", K: "king", Q: "queen", J: "jack", T: "ten" };

export const cardInWords = ([rank, suit]) => `${RANK_WORDS[rank] ?? rank} of ${SUITS[suit][1]}`;

export const face = ([rank, suit]) =>
  make(`span.face.suit-${suit}`, {}, make("b", {}, rank), make("i", {}, SUITS[suit][0]));

const shown = (kind) => (name) => make(`span.${kind}`, { role: "img", "aria-label": cardInWords(name) }, face(name));
export const card = shown("card");
export const smallCard = shown("small-card");

/** Some cards, and then empty places up to `size`. */
export const cardsUpTo = (names, size) => [
  names.map(card),
  Array.from({ length: size - names.length }, () => make("span.card.empty")),
];

/** A deck in rows by suit, each from its highest card. The service lists the lowest first. */
export const bySuit = (deck) => Object.keys(SUITS).map((suit) => deck.filter((name) => name[1] === suit).reverse());

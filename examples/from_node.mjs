// make wasm
// node examples/from_node.mjs
import { equity, equityAgainst, evaluate, rankHands, showdown } from "../build/wasm/pokereval.mjs";

const percent = (share) => `${(100 * share).toFixed(1)}%`;

const hand = evaluate("AsKs", "Kh 9s 4d 2c 9d");
console.log(`${hand.cards.join(" ")}: ${hand.name}`);
console.log(equity(["AsKs", "QdQc"], "Qs 9s 4d").equity.map(percent).join(" against "));
console.log(`${percent(equityAgainst("AsKs", "Qs 9s 4d"))} against a random hand`);
console.log(`shares ${showdown(["AsKs", null, "QdQc"], "Qs 9s 4d 2s 7h")}`);

// A card is 4 * rank + suit: these are 2c 3c 4c 5c 6c, and four aces with a king.
console.log(`ranks ${rankHands(Uint8Array.of(0, 4, 8, 12, 16, 48, 49, 50, 51, 47), 5)}`);

try {
  equity(["AsKs", "QsQc"], "Qs 9s 4d");
} catch (error) {
  console.log(error.message);
}

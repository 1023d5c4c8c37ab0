// make wasm
// node examples/from_node.mjs
import { category, rank, rankHands, rankOmaha } from "../build/wasm/pokereval.mjs";

const twoPair = rank("AsKs Kh9s4d2c9d");
console.log(`rank ${twoPair}, category ${category(twoPair)}`);
console.log(`Omaha ${rankOmaha("As Ks Qd Jd", "Qs Js Ts 2c")}`);

// A card is 4 * rank + suit: these are 2c 3c 4c 5c 6c, and four aces with a king.
console.log(`ranks ${rankHands(Uint8Array.of(0, 4, 8, 12, 16, 48, 49, 50, 51, 47), 5)}`);

try {
  rank("KhQc Kh9s4d2c9d");
} catch (error) {
  console.log(error.message);
}

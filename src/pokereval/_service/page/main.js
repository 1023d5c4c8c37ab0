// Starts each part of the page, and opens the spot that the address holds.

import { fromAddress } from "./address.js";
import { startChosen } from "./chosen.js";
import { startClasses } from "./classes.js";
import { startCombos } from "./combos.js";
import { startDeck } from "./deck.js";
import { startEquity } from "./equity.js";
import { startFields } from "./fields.js";
import { startHeader } from "./header.js";
import { startNextCards } from "./next-cards.js";
import { showNotice } from "./notice.js";
import { startOdds } from "./odds.js";
import { startRange } from "./range.js";
import { ask } from "./service.js";
import { startShowdown } from "./showdown.js";
import { refresh, state } from "./state.js";

// The questions are asked in this order, so the equity comes first.
const PARTS = [
  startHeader,
  startFields,
  startDeck,
  startRange,
  startChosen,
  startEquity,
  startShowdown,
  startClasses,
  startOdds,
  startCombos,
  startNextCards,
];

function openAddress() {
  const { spot, unread } = fromAddress(location.hash, state.offered);
  const firstEmpty = spot.players.indexOf("");
  Object.assign(state, {
    spot,
    target: firstEmpty < 0 ? "board" : firstEmpty,
    painted: firstEmpty < 0 ? spot.chosen : firstEmpty,
  });
  refresh();
  if (unread.length) showNotice(`Part of the link could not be read, and was left out: ${unread.join(", ")}.`);
}

try {
  state.offered = await ask("games", {});
  PARTS.forEach((start) => start());
  openAddress();
  window.addEventListener("hashchange", openAddress);
} catch (error) {
  showNotice(error.message, () => location.reload());
}

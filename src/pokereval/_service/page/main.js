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
import { aim, change, rangeOf, refresh, state, whenRead } from "./state.js";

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

/** Show a range on the grid if there is one, or else go on where cards are missing. */
function aimAtStart() {
  const { players, chosen } = state.spot;
  const seats = [...players.keys()];
  aim([chosen, ...seats].find(rangeOf) ?? seats.find((seat) => !players[seat]) ?? "board");
}

function openAddress(open) {
  const { spot, unread } = fromAddress(location.hash, state.offered);
  open(spot);
  if (unread.length) showNotice(`Part of the link could not be read, and was left out: ${unread.join(", ")}.`);
  whenRead(aimAtStart);
}

try {
  state.offered = await ask("games", {});
  PARTS.forEach((start) => start());
  openAddress((spot) => {
    state.spot = spot; // with nothing before it to undo
    refresh();
  });
  window.addEventListener("hashchange", () => openAddress(change));
} catch (error) {
  showNotice(error.message, () => location.reload());
}

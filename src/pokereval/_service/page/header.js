// The game, the language, and what applies to the whole spot.

import { emptySpot, toAddress } from "./address.js";
import { fill, find, make } from "./dom.js";
import { showNotice } from "./notice.js";
import { aim, canUndo, change, on, rules, state, undo } from "./state.js";

function chooseGame({ game, size }) {
  // Hands and ranges of another size mean nothing in the new game.
  const players = size === state.spot.size ? state.spot.players : state.spot.players.map(() => "");
  if (size !== state.spot.size) aim(0);
  change({ game, size, players });
}

function newSpot() {
  const { game, size, language } = state.spot;
  aim(0);
  change({ ...emptySpot(), game, size, language });
}

/** In a text field the key is the browser's own. */
function undoByKey(event) {
  if (event.key !== "z" || !(event.ctrlKey || event.metaKey) || event.target.matches("textarea, [type=text]")) return;
  event.preventDefault();
  undo();
}

async function copyLink({ target: button }) {
  try {
    await navigator.clipboard.writeText(new URL(toAddress(state.spot), location.href));
    button.textContent = "Copied ✓";
    setTimeout(() => (button.textContent = "Copy link"), 1500);
  } catch {
    showNotice("This browser keeps its clipboard from the page. The link is in the address bar.");
  }
}

export function startHeader() {
  const { games, languages } = state.offered;
  fill(
    find("#game"),
    games.map(({ title }) => make("option", {}, title)),
  );
  fill(
    find("#language"),
    Object.entries(languages).map(([code, name]) => make("option", { value: code, lang: code }, name)),
  );
  find("#game").onchange = ({ target }) => chooseGame(games[target.selectedIndex]);
  find("#language").onchange = ({ target }) => change({ language: target.value });
  find("#undo").onclick = undo;
  window.addEventListener("keydown", undoByKey);
  find("#copy").onclick = copyLink;
  find("#reset").onclick = newSpot;
  on("change", () => {
    find("#game").selectedIndex = games.indexOf(rules());
    find("#language").value = state.spot.language;
    find("#undo").setAttribute("aria-disabled", !canUndo()); // a disabled button would lose the focus
  });
}

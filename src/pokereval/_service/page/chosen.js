// Choosing the player whom the analysis is about.

import { find, setChoices } from "./dom.js";
import { playerName } from "./format.js";
import { choose, inTurn, on, state } from "./state.js";

export function startChosen() {
  on("change", () => {
    const { players, chosen } = state.spot;
    const choices = players.map((_, seat) => ({
      text: players.length > 2 && seat !== chosen ? `P${seat + 1}` : playerName(seat),
      label: playerName(seat),
      isOn: seat === chosen,
      choose: () => inTurn(() => choose(seat)),
    }));
    setChoices(find("#chosen"), choices);
  });
  on("read", () => (find("#no-analysis").hidden = state.reading.questions.length > 0 || state.reading.hasFailed));
}

// Each player's equity, wins and ties.

import { fill, find, make } from "./dom.js";
import { percent, precision } from "./format.js";
import { follow } from "./question.js";
import { rules } from "./state.js";

function showPlayer(answer, seat, equity) {
  const row = find(`#field-${seat}`);
  const chance = (word, key) => make("span", {}, `${word} `, make("b", {}, percent(answer[key][seat])));
  const chances = (win, tie, side = "") =>
    make("span.chances", {}, chance(win, `win${side}`), chance(tie, `tie${side}`));
  const { has_low: hasLow } = rules();
  fill(find(".figures", row), make("strong", {}, equity), hasLow ? chances("scoop", "part") : chances("win", "tie"));
  fill(find(".sides", row), hasLow && [chances("High: win", "tie", "_high"), chances("Low: win", "tie", "_low")]);
  row.style.setProperty("--share", answer.equity[seat]);
}

function show(answer) {
  const stderr = Math.max(...answer.stderr);
  const shown = answer.equity.map((share) => (answer.exact ? "" : "≈") + percent(share, stderr > 0.0002 ? 1 : 2));
  shown.forEach((equity, seat) => showPlayer(answer, seat, equity));
  fill(
    find("#summary"),
    shown.map((equity, seat) => make("span", {}, `P${seat + 1} `, make("b", {}, equity), " ")),
  );
  const deals = answer.deals.toLocaleString("en", {
    notation: answer.deals < 1e7 ? "standard" : "compact",
    compactDisplay: "long",
  });
  return `${precision(answer.exact, stderr)} · ${deals} ${answer.deals === 1 ? "deal" : "deals"}`;
}

function clear() {
  for (const row of find("#players").children) {
    fill(find(".figures", row));
    fill(find(".sides", row));
    row.style.removeProperty("--share");
  }
  fill(find("#summary"));
}

export function startEquity() {
  const showSummary = (changes) => find("#summary").classList.toggle("shown", changes.at(-1).intersectionRatio < 0.95);
  new IntersectionObserver(showSummary, { threshold: 0.95 }).observe(find("#players"));
  follow("equity", { stderrs: { rough: 0.003, fine: 0.0005 }, show, clear, staysShown: true });
}

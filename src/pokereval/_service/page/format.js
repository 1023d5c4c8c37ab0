// Numbers and players in words.

/** What is nearly impossible or nearly sure is never rounded to look as if it were. */
export function percent(share, places = 1) {
  const least = 10 ** -places;
  const shown = (100 * share).toFixed(places);
  if (Number(shown) === 0 && share > 1e-12) return `<${least.toFixed(places)}%`;
  if (Number(shown) === 100 && share < 1 - 1e-12) return `>${(100 - least).toFixed(places)}%`;
  return `${shown}%`;
}

/** A percentage without its sign, for a small cell. */
export const points = (share) => percent(share, 0).slice(0, -1);

export const amount = (number) => number.toLocaleString("en", { maximumFractionDigits: number < 1 ? 3 : 1 });

export const combos = (number) => `${amount(number)} ${number === 1 ? "combo" : "combos"}`;

export const playerName = (seat) => `Player ${seat + 1}`;

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** The margin is two standard errors, which a sample is within 19 times in 20. */
export const precision = (isExact, stderr) =>
  isExact ? "Exact" : `Sampled, ±${Number((200 * stderr).toPrecision(1))}%`;

/** Tint a cell for a `gain` from -1 to 1. Its figure is always written in it too. */
export function tint(cell, gain) {
  cell.style.setProperty("--tint", gain >= 0 ? "var(--gain)" : "var(--loss)");
  cell.style.setProperty("--strength", `${Math.round(100 * Math.min(Math.abs(gain), 1) ** 0.8)}%`);
}

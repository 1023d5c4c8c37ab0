// A spot as the part of an address after the #, which a browser sends to no server.

export const emptySpot = () => ({
  game: "holdem",
  size: 2,
  players: ["", ""],
  board: "",
  dead: "",
  bets: ["", ""],
  chosen: 0,
  language: "en",
});

export function toAddress(spot) {
  const empty = emptySpot();
  const parts = new URLSearchParams();
  for (const key of ["game", "size", "board", "dead", "chosen", "language"]) {
    if (spot[key] !== empty[key]) parts.set(key, spot[key]);
  }
  if (spot.players.length > 2 || spot.players.some(Boolean)) spot.players.forEach((text) => parts.append("p", text));
  if (spot.bets.some(Boolean)) spot.bets.forEach((text) => parts.append("bet", text));
  return `#${String(parts).replaceAll("+", "%20")}`;
}

/** Give the spot, and the keys whose values had to be left out. */
export function fromAddress(address, { games, languages }) {
  // A plus is a plus and not a space, so that a link that is typed as p=QQ+ keeps its meaning.
  const parts = new URLSearchParams(address.slice(1).replaceAll("+", "%2B"));
  const spot = emptySpot();
  const unread = [...new Set(parts.keys())].filter((key) => !(key in spot || key === "p" || key === "bet"));
  const named = games.filter(({ game }) => game === (parts.get("game") ?? spot.game));
  const game = named.find(({ size }) => !parts.has("size") || String(size) === parts.get("size"));
  if (game) Object.assign(spot, { game: game.game, size: game.size });
  else unread.push("game");

  const players = parts.getAll("p");
  const count = Math.min(Math.max(players.length, 2), Math.max(...games.map((game) => game.most_players)));
  if (players.length > count) unread.push("p");
  spot.players = Array.from({ length: count }, (_, seat) => players[seat] ?? "");
  spot.bets = spot.players.map((_, seat) => parts.getAll("bet")[seat] ?? "");
  spot.board = parts.get("board") ?? "";
  spot.dead = parts.get("dead") ?? "";
  spot.chosen = Math.max(
    spot.players.findIndex((_, seat) => String(seat) === parts.get("chosen")),
    0,
  );
  if (Object.hasOwn(languages, parts.get("language") ?? spot.language)) spot.language = parts.get("language") ?? "en";
  else unread.push("language");
  return { spot, unread };
}

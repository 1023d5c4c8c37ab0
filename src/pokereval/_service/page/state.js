// The spot, what the service reads in it, and the field that is being edited. Every change goes through here.

import { emptySpot, toAddress } from "./address.js";
import { showNotice } from "./notice.js";
import { ask } from "./service.js";

const MOST_UNDOS = 200;
const ADDRESS_MS = 120; // browsers ignore a page that rewrites its address as often as a slider moves
const PAUSE_MS = 700; // between two keys, after which typing is taken to be over

export const state = {
  /** The games and the languages, from the service. */
  offered: null,
  spot: emptySpot(),
  /** The service's reading of the spot, or null from a change until it comes. */
  reading: null,
  /** The field that is being edited: a seat's number, "board" or "dead". */
  target: 0,
  /** The seat whose range is on the grid. */
  painted: 0,
};

const listeners = { change: [], read: [], aim: [] };
const earlierSpots = [];
let lastTyping = { key: null, time: 0 };
let addressTimer;
let pendingRead = { controller: new AbortController(), done: Promise.resolve() };
let waiting = { controller: new AbortController(), done: Promise.resolve() }; // the clicks that wait for the service

/** "change" is for the spot, "read" for its reading, and "aim" for the target. */
export function on(events, listener) {
  events.split(" ").forEach((event) => listeners[event].push(listener));
}

const tell = (event) => listeners[event].forEach((listener) => listener());

export const rules = () =>
  state.offered.games.find(({ game, size }) => game === state.spot.game && size === state.spot.size);

export const canUndo = () => earlierSpots.length > 0;

const pause = (ms) => new Promise((wake) => setTimeout(wake, Math.max(ms, 0)));

async function read(signal) {
  try {
    const reading = await ask("read", state.spot, signal);
    // Text that is half typed is often wrong, and its errors would flash by.
    if (!reading.questions.length) await pause(lastTyping.time + PAUSE_MS - Date.now());
    signal.throwIfAborted();
    state.reading = reading;
  } catch (error) {
    if (signal.aborted) return;
    state.reading = { board: [], dead: [], players: [], errors: {}, questions: [], hasFailed: true };
    showNotice(error.message, refresh);
  }
  tell("read");
}

/** Show the spot, and ask about it. */
export function refresh() {
  const lastSeat = state.spot.players.length - 1;
  state.painted = Math.min(state.painted, lastSeat);
  if (typeof state.target === "number") state.target = Math.min(state.target, lastSeat);
  state.reading = null;
  pendingRead.controller.abort();
  const controller = new AbortController();
  pendingRead = { controller, done: read(controller.signal) };
  showNotice("");
  tell("change");
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", toAddress(state.spot)), ADDRESS_MS);
}

/** Changes with the same `key` and no pause between them, such as the letters of a word, are undone together. */
function record(parts, key = null) {
  if (key !== lastTyping.key || Date.now() - lastTyping.time > PAUSE_MS) earlierSpots.push(state.spot);
  if (earlierSpots.length > MOST_UNDOS) earlierSpots.shift();
  lastTyping = { key, time: key ? Date.now() : 0 };
  state.spot = { ...state.spot, ...parts };
  refresh();
}

/** A click that still waits was meant for the spot as it was, and might now land on another player. */
function dropWaiting() {
  waiting.controller.abort();
  waiting = { controller: new AbortController(), done: Promise.resolve() };
}

export function change(parts, key) {
  dropWaiting();
  record(parts, key);
}

export function undo() {
  if (!canUndo()) return;
  dropWaiting();
  state.spot = earlierSpots.pop();
  lastTyping.time = 0;
  refresh();
}

/** A field is a seat's number, "board" or "dead". */
export const everyField = () => [...state.spot.players.keys(), "board", "dead"];

export const textOf = (field) => (typeof field === "number" ? state.spot.players[field] : state.spot[field]);

const withText = (field, text) =>
  typeof field === "number" ? { players: state.spot.players.with(field, text) } : { [field]: text };

export const write = (field, text, key) => change(withText(field, text), key);

/** As `write`, for a click that has waited its turn, and so leaves those after it waiting. */
export const writeInTurn = (field, text) => record(withText(field, text));

export const cardsOf = (field) =>
  (typeof field === "number" ? state.reading.players[field]?.cards : state.reading[field]) ?? [];

export const rangeOf = (field) => state.reading.players[field]?.range;

export const errorOf = (field) => state.reading.errors[typeof field === "number" ? `player${field}` : field];

export function aim(target) {
  state.target = target;
  if (typeof target === "number") state.painted = target;
  tell("aim");
}

export function choose(seat) {
  state.painted = seat;
  if (seat === state.spot.chosen) return tell("aim");
  state.spot = { ...state.spot, chosen: seat };
  refresh();
}

/** Act on a click after all earlier ones. `act` gets a signal, which is aborted if the click is dropped. */
export function inTurn(act) {
  const { signal } = waiting.controller;
  waiting.done = waiting.done
    .then(() => signal.aborted || act(signal))
    .catch((error) => signal.aborted || showNotice(error.message, refresh));
  return waiting.done;
}

/** As `inTurn`, for a click that needs the reading. */
export const whenRead = (act) =>
  inTurn(async (signal) => {
    while (!state.reading) await pendingRead.done;
    if (!signal.aborted && !state.reading.hasFailed) await act(signal);
  });

// Starts the WebAssembly module, and lays out the memory that calls pass through.
import { CODE_IN_HEX, HOLDEM_TEXT } from "./generated.mjs";

function digit(at) {
  const code = CODE_IN_HEX.charCodeAt(at);
  return code >= 97 ? 10 + code - 97 : code - 48; // "a" is 97, and "0" is 48
}

function start() {
  const bytes = new Uint8Array(CODE_IN_HEX.length / 2);
  for (let at = 0; at < bytes.length; at++) bytes[at] = 16 * digit(2 * at) + digit(2 * at + 1);
  return new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports;
}

export const wasm = start();

const PAGE = 65536;
export const BLOCK = 4096; // hands
export const LONGEST_TEXT = 1000; // characters, of at most three bytes each
export const MOST_CARDS = LONGEST_TEXT / 2; // in one list or text
export const COMBOS = 1326;

// The memory grows this once, since growing again would cut off the views below.
export const cardsAt = wasm.memory.grow(1 + Math.ceil(wasm.pokereval_scratch_size() / PAGE)) * PAGE;
export const resultAt = cardsAt + 7 * BLOCK;
export const weightsAt = resultAt + 2 * BLOCK;
export const boardAt = weightsAt + 8 * COMBOS;
export const deadAt = boardAt + MOST_CARDS;
export const errorAt = deadAt + MOST_CARDS;
export const textAt = errorAt + 128;
export const scratchAt = cardsAt + PAGE;
export const memory = new Uint8Array(wasm.memory.buffer);

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Gives the module a group of packed tables, unless it has them. */
export function lend(at, text) {
  if (!memory[at]) encoder.encodeInto(text, memory.subarray(at));
}

lend(wasm.pe_holdem_text.value, HOLDEM_TEXT);

/** Writes a text at `textAt`, as C wants it. */
export function writeText(text) {
  if (text.length > LONGEST_TEXT) throw new RangeError(`a text has at most ${LONGEST_TEXT} characters`);
  let length = 0;
  // For a few letters of ASCII, this loop takes less time than a call of the encoder.
  for (; length < text.length; length++) {
    const code = text.charCodeAt(length);
    if (code === 0 || code > 127) break;
    memory[textAt + length] = code;
  }
  if (length < text.length) {
    // The module would take a NUL for the end, and leave the rest unread.
    if (text.includes("\0")) throw new RangeError(`${JSON.stringify(text)} has a NUL character`);
    length = encoder.encodeInto(text, memory.subarray(textAt)).written;
  }
  memory[textAt + length] = 0;
}

export function readText(at) {
  return decoder.decode(memory.subarray(at, memory.indexOf(0, at)));
}

/** The error that the module has just put in words. */
export function refusal(prefix = "") {
  return new RangeError(prefix + readText(errorAt + 4));
}

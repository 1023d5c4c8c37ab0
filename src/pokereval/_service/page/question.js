// Keeps one section of the page answered for the spot as it is now.

import { fill, find, make, setText } from "./dom.js";
import { capital } from "./format.js";
import { retryButton } from "./notice.js";
import { ask } from "./service.js";
import { on, refresh, state } from "./state.js";

const PATIENCE_MS = 80; // before a rough answer is asked for too
const TOO_SLOW = "This would take too long. It gets quicker with a board, known cards or narrower ranges.";

/** Show the best answer that the service will give, and meanwhile a rough one if the best takes a while. */
async function refine(askAt, { rough, fine }, show) {
  if (!rough) return show(await askAt(null), true);
  let isSettled = false;
  let roughAnswer;
  const askRough = () => (roughAnswer ??= askAt(rough));
  // If the rough answer fails, the best one will say why.
  const timer = setTimeout(
    () =>
      askRough().then(
        (answer) => isSettled || show(answer, false),
        () => {},
      ),
    PATIENCE_MS,
  );
  const ifTooLong = (next) => (error) =>
    ["TooMuchWork", "Busy"].includes(error.kind) ? next() : Promise.reject(error);
  try {
    show(
      await askAt(null)
        .catch(ifTooLong(() => askAt(fine)))
        .catch(ifTooLong(askRough)),
      true,
    );
  } finally {
    isSettled = true;
    clearTimeout(timer);
  }
}

/**
 * The section has the question's name as its id. The answer depends on the cards, the players and the `keys` of the spot.
 * `stderrs` has a `rough` and a `fine` one, for a question that can be sampled. `show` gives the text of its method.
 */
export function follow(name, { keys = [], stderrs = {}, show, clear = () => {}, staysShown = false }) {
  const section = find(`#${name}`);
  const setMethod = (text) => find(".method", section) && setText(find(".method", section), text);
  const parts = ["game", "size", "players", "board", "dead", ...keys];
  const body = () => Object.fromEntries(parts.map((key) => [key, state.spot[key]]));
  let asked = null; // the body whose answer is shown or on its way, as text
  let controller = new AbortController();
  section.classList.add("unanswered");

  function drop(failure) {
    controller.abort();
    asked = null;
    clear();
    setMethod("");
    section.setAttribute("aria-busy", false);
    section.classList.add("unanswered");
    const said = find(".failure", section);
    if (failure?.kind === "TooMuchWork") fill(said, make("p.note", {}, TOO_SLOW));
    else fill(said, failure && make("p.error", {}, capital(failure.message), retryButton(refresh)));
  }

  on("change", () => {
    if (JSON.stringify(body()) === asked) return;
    controller.abort();
    asked = null;
    section.setAttribute("aria-busy", true);
  });

  on("read", async () => {
    const isOffered = state.reading.questions.includes(name);
    const isHidden = !isOffered && !staysShown;
    if (isHidden && section.contains(document.activeElement)) find('#chosen [aria-pressed="true"]').focus();
    section.hidden = isHidden;
    if (!isOffered) return drop();
    if (asked) return;
    const question = body();
    controller = new AbortController();
    const { signal } = controller;
    asked = JSON.stringify(question);
    fill(find(".failure", section));
    if (section.matches(".unanswered")) setMethod("Working…");
    try {
      await refine(
        (stderr) => ask(name, { ...question, stderr }, signal),
        stderrs,
        (answer, isLast) => {
          if (signal.aborted) return;
          section.setAttribute("aria-busy", false);
          section.classList.remove("unanswered");
          setMethod(`${show(answer)}${isLast ? "" : " · refining…"}`);
        },
      );
    } catch (error) {
      if (!signal.aborted) drop(error);
    }
  });
}

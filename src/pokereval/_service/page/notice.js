// The line under the header, for trouble that belongs to no field.

import { fill, find, make } from "./dom.js";
import { capital } from "./format.js";

export const retryButton = (retry) => make("button.quiet", { onclick: retry }, "Try again");

export function showNotice(message, retry) {
  fill(find("#notice"), capital(message), retry && retryButton(retry));
  find("#notice").hidden = !message;
}

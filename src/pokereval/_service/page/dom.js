// Making and updating elements. Text only ever goes in as text, never as markup.

export const find = (selector, within = document) => within.querySelector(selector);

/** `kind` is a tag with any classes, as in "p.note". A child that is false, null or undefined is left out. */
export function make(kind, attributes = {}, ...children) {
  const [tag, ...classes] = kind.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) made.style.setProperty(name, value);
    else made.setAttribute(name, value);
  }
  fill(made, ...children);
  return made;
}

export function fill(parent, ...children) {
  parent.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
}

/** Keep so many children, and leave those that stay as they are, so that the focus and the caret stay too. */
export function resize(parent, count, makeChild) {
  while (parent.children.length > count) parent.lastElementChild.remove();
  while (parent.children.length < count) parent.append(makeChild(parent.children.length));
  return [...parent.children];
}

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text; // or a screen reader would say it again
}

export function setValue(input, value) {
  if (input.value !== value) input.value = value;
}

/** Show a field's error, or none, in the element that describes it. */
export function setError(input, message = "") {
  input.setAttribute("aria-invalid", Boolean(message));
  setText(document.getElementById(input.getAttribute("aria-describedby")), message);
}

/** Lay out a row of buttons, of which one is pressed. Each choice has a `text`, `label`, `isOn` and `choose`. */
export function setChoices(group, choices) {
  resize(group, choices.length, () => make("button")).forEach((button, at) => {
    const { text, label, isOn, choose } = choices[at];
    setText(button, text);
    button.setAttribute("aria-label", label);
    button.setAttribute("aria-pressed", isOn);
    button.onclick = choose;
  });
}

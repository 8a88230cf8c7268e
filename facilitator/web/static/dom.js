// Pages are built from elements and text nodes only, so nobody's words can become markup.

/** `h("p.note.wide", {title: "x", onclick}, "text", child)`. Empty children are left out. */
export function h(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  const attributes = content[0]?.constructor === Object ? content.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, content);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

const drawnFrom = new WeakMap();

/** Draws only when the data has changed, which keeps focus and spares screen readers. */
export function draw(element, data, render) {
  const key = JSON.stringify(data ?? null);
  if (drawnFrom.get(element) === key) return false;
  drawnFrom.set(element, key);
  fill(element, data && render(data));
  return true;
}

/**
 * As `draw`, item by item: a form stays as it is while its neighbours come and go.
 * An item that changes and keeps its key is handed to its element's `update`.
 */
export function drawEach(element, items, render, keyOf) {
  const keys = items.map(keyOf);
  for (const child of [...element.children]) {
    if (!keys.includes(drawnFrom.get(child))) child.remove();
  }
  keys.forEach((key, index) => {
    const there = element.children[index] ?? null;
    if (there && drawnFrom.get(there) === key) return there.update?.(items[index]);
    const child = render(items[index]);
    drawnFrom.set(child, key);
    element.insertBefore(child, there);
  });
  while (element.children.length > keys.length) element.lastChild.remove();
}

export const button = (selector, onclick, ...content) =>
  h(`button${selector}`, { type: "button", onclick }, ...content);

/** Keyboards can scroll it, and screen readers can name it. */
export const scroller = (selector, label, ...content) =>
  h(selector, { tabindex: 0, "aria-label": label }, ...content);

export const problemLine = () => h("p.problem", { role: "alert" });
export const labelled = (text, control) => h("label.field", h("span", text), control);

/** A form that stays on the page. */
export const form = (selector, submit, ...content) =>
  h(`form${selector}`, { onsubmit: (event) => (event.preventDefault(), submit()) }, ...content);

export const unseen = (text) => h("span.unseen", text);
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);

/** Covers the page but not its top bar, so the X-card and the pause stay one tap away. */
export function dialog(title, ...content) {
  closeDialogs();
  const opener = document.activeElement;
  const onkeydown = (event) => event.key === "Escape" && element.close();
  function onclose() {
    element.remove();
    if (document.querySelector("dialog[open]")) return;
    setCovered(false);
    opener?.focus();
  }
  const element = h(
    "dialog",
    { "aria-label": title, onclose, onkeydown },
    h(
      "header",
      h("h2", title),
      button(".small", () => element.close(), "Close"),
    ),
    scroller("section", title, content),
  );
  document.body.append(element);
  element.show();
  setCovered(true);
  return element;
}

/** For what one stray tap must not do. Resolves with whether it is wanted. */
export function confirmed(question, outcome, label) {
  const answer = (value) => () => element.close(value);
  const choices = [button("", answer(""), "Keep it"), button(".primary", answer("yes"), label)];
  const element = dialog(question, h("p", outcome), h("p.buttons", choices));
  return new Promise((resolve) =>
    element.addEventListener("close", () => resolve(element.returnValue === "yes")),
  );
}

function setCovered(covered) {
  for (const part of document.querySelectorAll("main, nav")) part.inert = covered;
}

export function closeDialogs() {
  for (const open of document.querySelectorAll("dialog")) open.close();
}

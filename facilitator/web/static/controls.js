// A seat's buttons and forms, as the server describes them. Each says one line to the table.

import { button, draw, drawEach, h } from "./dom.js";
import { newId, typing } from "./link.js";
import { recall, remember } from "./memory.js";

const LEADING = /^(accept|next|roll|again|return|yes|agree)/;
const WORDY = 30;

/** Typed freely. A tap on an option fills it in, to keep or to change. */
function typedField({ label, lead, needs_no_lead }, kept, changed) {
  const box = h("input", { autocomplete: "off", oninput: mark });
  const chips = h("div.chips");
  const chip = ({ label, value }) =>
    h("button.chip", { type: "button", value, onclick: () => set([value], changed) }, label);
  function mark() {
    for (const each of chips.children) each.ariaPressed = String(each.value === box.value);
  }
  function set(values, then) {
    box.value = values?.[0] ?? "";
    mark();
    then?.();
  }
  const values = () => [box.value.replaceAll("|", " ").trim()].filter(Boolean);
  function led(text) {
    const first = text.toLowerCase().replaceAll("’", "'").split(/\s/)[0];
    if (!lead || needs_no_lead.includes(first)) return text;
    // "about to fall" has part of its lead already.
    const words = lead.split(" ");
    const had = words.findIndex((_, at) => text.startsWith(`${words.slice(at).join(" ")} `));
    return [...(had < 0 ? words : words.slice(0, had)), text].join(" ");
  }
  set(kept);
  return {
    element: h("div.typed", h("label.field", h("span", label), box), chips),
    values,
    set,
    said: () => values().map(led),
    isWhole: () => values().length > 0,
    offer({ options }) {
      chips.hidden = !options.length;
      drawEach(chips, options, chip, (option) => option.value);
      mark();
    },
  };
}

function pickedField({ label, count }, kept) {
  const name = newId();
  const choices = h("div.choices");
  const inputs = () => [...choices.querySelectorAll("input")];
  const ticked = () => inputs().filter((input) => input.checked);
  const values = () => ticked().map((input) => input.value);
  const isAlone = (input) => "alone" in input.dataset;

  function limit({ target }) {
    const others = ticked().filter((each) => each !== target);
    const ousted = others.filter((each) => isAlone(each) || isAlone(target));
    for (const each of ousted.length
      ? ousted
      : others.slice(0, Math.max(0, others.length - count + 1)))
      each.checked = false;
  }

  function listed(options) {
    const wordy = options.some((option) => option.hint || option.label.length > WORDY);
    const option = ({ label, value, hint, alone }) =>
      h(
        wordy ? "label.option" : "label.option.chip",
        h("input", { type: count > 1 ? "checkbox" : "radio", name, value, "data-alone": alone }),
        h("span", label, hint && h("small", hint)),
      );
    return [...new Set(options.map((each) => each.group))].map((heading) =>
      h(
        wordy ? "div.options" : "div.chips",
        { role: heading ? "group" : null, "aria-label": heading || null },
        heading && h("p.label", heading),
        options.filter((each) => each.group === heading).map(option),
      ),
    );
  }

  function set(wanted) {
    for (const input of inputs()) input.checked = Boolean(wanted?.includes(input.value));
  }

  choices.addEventListener("input", (event) => event.target.checked && limit(event));
  return {
    element: h("fieldset", h("legend", label, count > 1 && ` (pick ${count})`), choices),
    values,
    set,
    said: values,
    isWhole: () => ticked().length === count || ticked().some(isAlone),
    offer({ options }) {
      const before = inputs().length ? values() : kept;
      const focused = inputs().find((input) => input === document.activeElement)?.value;
      if (!draw(choices, options, listed)) return;
      set(before);
      inputs()
        .find((input) => input.value === focused)
        ?.focus({ preventScroll: true });
    },
  };
}

function form(described, { name: seat, occasion }, play) {
  const { key, label, hint, line, fields, joints, unfolded } = described;
  const memo = `form ${seat} ${key}`;
  const kept = recall(memo)?.occasion === occasion ? recall(memo).values : null;
  const parts = fields.map((field, index) =>
    (field.count ? pickedField : typedField)(field, kept?.[index], changed),
  );
  const done = h("button.primary", "Done");
  const body = h(
    "form",
    { onsubmit: submit, oninput: changed },
    hint && h("p.hint", hint),
    parts.map((part) => part.element),
    done,
  );
  const element = unfolded
    ? h(`div.control.form.is-${key}`, body)
    : h(
        `details.control.form.is-${key}`,
        { open: Boolean(kept) },
        h("summary", { onclick: reveal }, label),
        body,
      );

  function reveal() {
    requestAnimationFrame(() => element.open && element.scrollIntoView({ block: "nearest" }));
  }

  function check() {
    done.disabled = parts.some((part, index) => !part.isWhole() && !fields[index].optional);
  }

  function changed() {
    const values = parts.map((part) => part.values());
    remember(memo, values.flat().length ? { occasion, values } : null);
    check();
    typing();
  }

  async function submit(event) {
    event.preventDefault();
    const given = parts.map((part, index) =>
      part.said().length ? [" ", ...joints][index] + part.said().join(", ") : "",
    );
    if (!(await play(line + given.join("")))) return;
    remember(memo);
    for (const part of parts) part.set([]);
    element.open = false;
    check();
  }

  // What others do changes a form's options, and must leave its typing and its focus alone.
  element.update = (now) => {
    parts.forEach((part, index) => part.offer(now.fields[index]));
    check();
  };
  element.update(described);
  return element;
}

function control(described, owner, play) {
  const { key, label, hint, line, fields } = described;
  if (fields.length) return form(described, owner, play);
  return button(
    `.control.is-${key}${LEADING.test(key) ? ".primary" : ""}`,
    () => play(line),
    label,
    hint && h("small", hint),
  );
}

/** `play(line)` resolves with whether the table took it. Forms empty when `occasion` changes. */
export function drawControls(element, controls, { name, occasion }, play) {
  const keyOf = (each) =>
    JSON.stringify(
      each.fields.length
        ? [each.key, each.unfolded, each.fields.map((field) => field.count), occasion]
        : each,
    );
  drawEach(element, controls, (each) => control(each, { name, occasion }, play), keyOf);
}

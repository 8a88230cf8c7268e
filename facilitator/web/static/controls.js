// A seat's buttons and forms, as the server describes them. Each says one line to the table.

import { button, h } from "./dom.js";
import { newId, typing } from "./link.js";
import { recall, remember } from "./memory.js";

const LEADING = /^(accept|next|roll|again|return|yes|agree)/;
const WORDY = 30;

/** Typed freely. A tap on an option fills it in, to keep or to change. */
function typedField({ label, options }, kept, changed) {
  const box = h("input", { autocomplete: "off", oninput: mark });
  const chips = options.map(({ label, value }) =>
    button(".chip", () => ((box.value = value), mark(), changed()), label),
  );
  function mark() {
    chips.forEach((chip, index) => (chip.ariaPressed = String(options[index].value === box.value)));
  }
  box.value = kept?.[0] ?? "";
  mark();
  return {
    element: h(
      "div.typed",
      h("label.field", h("span", label), box),
      chips.length && h("div.chips", chips),
    ),
    values: () => [box.value.replaceAll("|", " ").trim()].filter(Boolean),
  };
}

function pickedField({ label, options, count }, kept) {
  const name = newId();
  const inputs = [];
  const groups = new Map();
  const wordy = options.some((option) => option.hint || option.label.length > WORDY);
  for (const { label, value, hint, group } of options) {
    const input = h("input", {
      type: count > 1 ? "checkbox" : "radio",
      name,
      value,
      checked: kept?.includes(value),
    });
    input.addEventListener("input", () => {
      const others = inputs.filter((each) => each.checked && each !== input);
      if (input.checked && others.length >= count) others[0].checked = false;
    });
    inputs.push(input);
    const option = h(
      wordy ? "label.option" : "label.option.chip",
      input,
      h("span", label, hint && h("small", hint)),
    );
    groups.set(group, [...(groups.get(group) ?? []), option]);
  }
  const group = ([heading, members]) =>
    h(
      wordy ? "div.options" : "div.chips",
      { role: heading ? "group" : null, "aria-label": heading || null },
      heading && h("p.label", heading),
      members,
    );
  return {
    element: h(
      "fieldset",
      h("legend", label, count > 1 && ` (pick ${count})`),
      [...groups].map(group),
    ),
    values: () => inputs.filter((input) => input.checked).map((input) => input.value),
  };
}

function form({ key, label, hint, line, fields, joints, unfolded }, seat, play) {
  const memo = `form ${seat} ${key}`;
  const kept = recall(memo);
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
    : h(`details.control.form.is-${key}`, { open: Boolean(kept) }, h("summary", label), body);
  const values = () => parts.map((part) => part.values());

  function check() {
    done.disabled = values().some((given, index) => !given.length && !fields[index].optional);
  }

  function changed() {
    remember(memo, values().flat().length ? values() : null);
    check();
    typing();
  }

  async function submit(event) {
    event.preventDefault();
    const given = values().map((each, index) =>
      each.length ? [" ", ...joints][index] + each.join(", ") : "",
    );
    if (!(await play(line + given.join("").replace(/because because/i, "because")))) return;
    remember(memo);
    for (const input of body.querySelectorAll("input")) {
      if (input.type === "text") input.value = "";
      else input.checked = false;
    }
    for (const chip of body.querySelectorAll("button.chip")) chip.ariaPressed = "false";
    element.open = false;
    check();
  }

  check();
  return element;
}

/** `play(line)` resolves with whether the table took it. */
export function control(described, seat, play) {
  const { key, label, hint, line, fields } = described;
  if (fields.length) return form(described, seat, play);
  return button(
    `.control.is-${key}${LEADING.test(key) ? ".primary" : ""}`,
    () => play(line),
    label,
    hint && h("small", hint),
  );
}

// The story so far: whom the Fetish has met, and what it has left open.

import { button, dialog, fill, form, h, labelled, problemLine } from "./dom.js";
import { request } from "./link.js";

const MORTAL = { field: "Their name", change: "Rename", strike: "Cross off the cast" };
const THREAD = { field: "In your words", change: "Reword", strike: "It is settled" };

function correct(id, title, current, { field, change, strike }) {
  const problem = problemLine();
  const box = h("input", { value: current, required: true, autocomplete: "off" });
  async function send(words) {
    const reply = await request({ do: "say", text: `/correct ${id} | ${words}` });
    if (reply.problem) fill(problem, reply.problem);
    else element.close();
  }
  const buttons = h(
    "p.buttons",
    h("button.primary", change),
    button("", () => send(""), strike),
  );
  const element = dialog(
    title,
    form(".correction", () => box.value.trim() && send(box.value), labelled(field, box), buttons),
    problem,
  );
  element.classList.add("quotes");
  box.select();
}

/** A tap calls `use(words)`. With `most`, only the latest are shown, and the rest are a tap away. */
export function soFar(known, use, most = { cast: Infinity, threads: Infinity }) {
  const { cast, threads } = known;
  const row = (selector, words, name, mend, ...content) =>
    h(
      selector,
      button(".plain", () => use(words), ...content),
      h(
        "button.plain.mend",
        { type: "button", "aria-label": `Correct ${name}`, onclick: mend },
        "✎",
      ),
    );
  const mortal = ({ id, name, words, role, here }) =>
    row(
      here ? "li.here" : "li",
      words,
      name,
      () => correct(id, name, "", MORTAL),
      name,
      role && h("i", ` ${role}`),
    );
  const thread = ({ id, tie, words }) =>
    row("li", words, words, () => correct(id, tie, words, THREAD), h("small", tie), words);
  const list = (heading, selector, rows, none) => [
    h("h2.label", heading),
    rows.length ? h(selector, rows) : h("p.hint", none),
  ];
  const left = Math.max(0, cast.length - most.cast) + Math.max(0, threads.length - most.threads);
  const showAll = () => dialog("The story so far", soFar(known, use)).classList.add("quotes");
  return h(
    "div.so-far",
    list("The cast", "ul.cast", cast.slice(0, most.cast).map(mortal), "Nobody yet."),
    list("Open threads", "ul.threads", threads.slice(0, most.threads).map(thread), "None yet."),
    left && button(".plain.rest", showAll, `${left} more…`),
  );
}

// Words not yet sent. They outlive a reload, a lost network and a restart, and keep their question.

import { button, capitalised, h } from "./dom.js";
import { newId, typing } from "./link.js";
import { recall, remember } from "./memory.js";

const GONE = "The question that you began this for has gone.";

/** `asking()` gives the seat and topic that new words would be for, and `topicOf` a seat's topic. */
export function draftIn(box, memo, { asking, topicOf, changed }) {
  // A draft keeps its id until it is changed, so sending it twice plays it once.
  let draft = recall(memo)?.text ? recall(memo) : { text: "" };
  let sending = false;
  let overwrites = false; // Words typed over the whole of a draft start a new one.
  const stray = h(
    "p.stray",
    { role: "alert", hidden: true },
    h("span", GONE),
    button(
      ".small",
      () => (keep({ text: draft.text, id: newId(), ...asking() }), box.focus()),
      "Use it now",
    ),
    button(".small", () => keep({ text: "" }), "Discard it"),
  );

  function keep(next) {
    draft = next;
    remember(memo, next.text ? next : null);
    if (box.value !== next.text) box.value = next.text;
    check();
    changed();
  }

  function check() {
    stray.hidden = sending || !draft.text.trim() || draft.topic === topicOf(draft.speaker);
  }

  function typed() {
    const goesOn = draft.text.trim() && !overwrites;
    keep({ ...(goesOn ? draft : asking()), text: box.value, id: newId() });
    typing();
  }

  box.value = draft.text;
  box.addEventListener("beforeinput", () => {
    overwrites = box.selectionEnd - box.selectionStart === box.value.length;
  });
  box.addEventListener("input", typed);
  return {
    stray,
    keep,
    check,
    /** Adds words at the cursor, as if they had been typed. */
    insert(words) {
      const at = box.selectionEnd;
      const before = box.value.slice(0, at);
      const opens = /(^|[.!?]["”]?)\s*$/.test(before);
      const gap = /[^\s"“(]$/.test(before) ? " " : "";
      box.setRangeText(`${gap}${opens ? capitalised(words) : words} `, at, at, "end");
      overwrites = false;
      typed();
      box.focus();
    },
    get now() {
      return draft;
    },
    /** `play(draft)` resolves with whether the table took it. */
    async send(play) {
      const sent = draft;
      if (sending || !sent.text.trim()) return;
      sending = true;
      const taken = await play(sent);
      sending = false;
      if (taken && draft === sent) keep({ text: "" });
      check();
    },
  };
}

// The box that a player types in. Its draft outlives a reload, a lost network and a restart.

import { h } from "./dom.js";
import { newId, typing } from "./link.js";
import { recall, remember } from "./memory.js";

export function composer(seat, play) {
  const memo = `draft ${seat}`;
  // A draft keeps its id until it is changed, so sending it twice plays it once.
  let draft = recall(memo) ?? { text: "" };
  let asked = null;
  const box = h("textarea", {
    rows: 1,
    "aria-label": "Your words",
    enterkeyhint: "send",
    oninput: typed,
    onkeydown: key,
  });
  const element = h("form.composer", { onsubmit: submit }, box, h("button.primary", "Send"));

  function keep(next) {
    draft = next;
    remember(memo, next.text ? next : null);
    if (box.value !== next.text) box.value = next.text;
    fit();
  }

  function fit() {
    box.style.height = "auto";
    if (box.value) box.style.height = `${box.scrollHeight + 2}px`;
  }

  function typed() {
    keep({ ...(box.value.trim() ? draft : {}), text: box.value, id: newId() });
    typing();
  }

  function key(event) {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) submit(event);
  }

  async function submit(event) {
    event.preventDefault();
    const sent = draft;
    if (!sent.text.trim()) return;
    const line = sent.command && sent.asked === asked ? `${sent.command} ${sent.text}` : sent.text;
    // Free talk is never stale, though an answer may be.
    if ((await play(line, { id: sent.id, timely: asked !== null })) && draft === sent)
      keep({ text: "" });
  }

  box.value = draft.text;
  requestAnimationFrame(fit);
  return {
    element,
    /** An idea to change. It keeps its command, so that it is read as what it was offered for. */
    edit({ command, text }) {
      keep({ text, command, asked, id: newId() });
      box.focus();
    },
    update(seatView, placeholder) {
      asked = seatView.asked;
      box.placeholder = placeholder;
    },
  };
}

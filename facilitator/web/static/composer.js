// The box that a player types in.

import { h } from "./dom.js";
import { draftIn } from "./draft.js";
import { newId } from "./link.js";

export function composer(seat, play) {
  let topic;
  const box = h("textarea", {
    rows: 1,
    "aria-label": "Your words",
    enterkeyhint: "send",
    onkeydown: key,
  });
  const element = h("form.composer", { onsubmit: submit }, box, h("button.primary", "Send"));
  const draft = draftIn(box, `draft ${seat}`, {
    asking: () => ({ topic }),
    topicOf: () => topic,
    changed: fit,
  });

  function fit() {
    box.style.height = "auto";
    if (box.value) box.style.height = `${box.scrollHeight + 2}px`;
  }

  function key(event) {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) submit(event);
  }

  function submit(event) {
    event.preventDefault();
    draft.send(({ command, text, id, topic }) =>
      play(command ? `${command} ${text}` : text, { id, topic }),
    );
  }

  requestAnimationFrame(fit);
  return {
    element,
    stray: draft.stray,
    insert: draft.insert,
    /** An idea to change. It keeps its command, so that it is read as what it was offered for. */
    edit({ command, text }) {
      // It follows whatever the player has typed, and replaces only an idea left as it came.
      const own = draft.now.text === draft.now.idea ? "" : draft.now.text.trim();
      draft.keep({ text: `${own} ${text}`.trim(), idea: text, command, topic, id: newId() });
      box.focus();
    },
    update(seatView, placeholder) {
      topic = seatView.topic;
      box.placeholder = placeholder;
      draft.check();
    },
  };
}

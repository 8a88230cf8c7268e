// The X-card and the pause, which every page keeps in its top bar.

import { button, h } from "./dom.js";
import { request } from "./link.js";

// A second X-card reaches further back and cannot be undone, so a double tap must not play one.
const DOUBLE_TAP_MS = 700;

export function careButtons(onReply) {
  let paused = false;

  function once(selector, text, label) {
    const element = button(selector, tap, label);
    async function tap() {
      if (element.ariaDisabled === "true") return;
      element.ariaDisabled = "true";
      const settled = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
      onReply(await request({ do: "say", text: text() }));
      await settled;
      element.ariaDisabled = null;
    }
    return element;
  }

  const pause = once(".pause", () => (paused ? "/resume" : "/pause"), "Pause");
  const xCard = once(".x-card", () => "/x", "X-card");
  xCard.title = "Erase the last thing said. Nobody sees who asked.";
  return {
    element: h("div.care", pause, xCard),
    update(board) {
      paused = board.paused;
      pause.textContent = paused ? "Resume" : "Pause";
      pause.classList.toggle("primary", paused);
    },
  };
}

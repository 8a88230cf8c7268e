// The table screen's box, for whoever has no phone. It follows whoever is asked.

import { button, draw, h } from "./dom.js";
import { draftIn } from "./draft.js";
import { request } from "./link.js";

export function keyboard(onReply, openMoves) {
  let board = { players: [], awaited: [] };
  let picked = null; // From the list, for the next line only.
  const speaker = h("select", { "aria-label": "Who is speaking", onchange: pick });
  const box = h("input", { "aria-label": "Their words", autocomplete: "off" });
  const moves = button("", () => openMoves(speaker.value), "Moves");
  const element = h("form.keyboard", { onsubmit: send }, speaker, box, h("button", "Send"), moves);
  box.placeholder = "No phone? Type here";
  const topicOf = (name) => board.players.find((each) => each.name === name)?.topic;
  const asking = () => ({ speaker: speaker.value, topic: topicOf(speaker.value) });
  const draft = draftIn(box, "draft", {
    asking: () => ((speaker.value = next()), asking()),
    topicOf,
    changed: () => update(board),
  });
  const names = () => board.players.filter((p) => p.phone !== "here").map((each) => each.name);
  const next = (...first) =>
    [...first, picked, ...board.awaited, board.seeker, ...names()].find((name) =>
      names().includes(name),
    );

  function pick() {
    picked = speaker.value;
    draft.keep({ ...draft.now, ...asking() });
  }

  function send(event) {
    event.preventDefault();
    draft.send(async ({ text, id, topic }) => {
      const reply = await request({ do: "say", id, text, topic, speaker: speaker.value });
      if (!reply.problem) picked = null;
      onReply(reply);
      return !reply.problem;
    });
  }

  function update(now) {
    board = now;
    element.hidden = !names().length;
    draw(speaker, names(), (all) => all.map((name) => h("option", { value: name }, name)));
    speaker.value = next(draft.now.text.trim() && draft.now.speaker);
    moves.hidden = board.players.some((each) => each.name === speaker.value && each.phone);
    draft.check();
  }

  return { element, stray: draft.stray, insert: draft.insert, update };
}

// The table screen.

import { careButtons } from "./care.js";
import { button, draw, fill, h, scroller } from "./dom.js";
import { keyboard } from "./keyboard.js";
import { joinCode, openGames, openSeats } from "./menus.js";
import * as pieces from "./pieces.js";
import { sheet } from "./sheet.js";
import { story } from "./story.js";

/** With this computer's own voices only: the others send the words to a server. */
export function sayAloud(lines, hush) {
  if (hush) window.speechSynthesis?.cancel();
  for (const { text } of lines.filter((line) => line.aloud)) {
    const voices = window.speechSynthesis?.getVoices() ?? [];
    const voice = voices.find((each) => each.localService && each.lang.startsWith("en"));
    if (voice) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice }));
  }
}

window.speechSynthesis?.getVoices(); // The first call only starts to load them.

function centre({ sheet: ritual, scene, call, phase, players }) {
  if (ritual) return sheet(ritual);
  if (phase === "over") return [pieces.ending(players), pieces.downloads()];
  return [pieces.scene(scene), call && pieces.call(call)];
}

export function tablePage(view) {
  const problem = h("p.problem", { role: "alert" });
  const onReply = (reply) => fill(problem, !reply.shown && reply.problem);
  const care = careButtons(onReply);
  const keys = keyboard(onReply);
  const heading = h("h1");
  const indicators = h("p.indicators");
  const prompt = h("p.prompt", { role: "status" });
  const seeker = scroller("section.seeker", "The Seeker");
  const stage = scroller("section.stage", "The scene");
  const players = scroller("section.roster", "The players");
  const join = h("div.join");
  const menus = [
    button(".small", () => openSeats(view), "Seats"),
    button(".small", () => openGames(view), "Games"),
  ];
  const element = h(
    "div.table",
    h("header.bar", heading, indicators, menus, care.element),
    h(
      "main",
      prompt,
      seeker,
      stage,
      h("div.talk", story, problem, keys.stray, keys.element),
      h("div.side", players, join),
    ),
  );

  function update({ board, screen, indicators: live }) {
    const { sheet, scene, call, phase } = board;
    Object.assign(element.dataset, { mode: board.mode, phase, paused: board.paused });
    draw(heading, [pieces.title(board), pieces.whereWeAre(board)], ([name, where]) => [
      name,
      h("span", where),
    ]);
    draw(indicators, live, () => live.join("  ·  "));
    if (draw(prompt, board.prompt, pieces.question)) fill(problem);
    draw(seeker, board.card && [board.seeker, board.card], () => [
      h("p.label", `${board.seeker} seeks as`),
      pieces.card(board.card),
    ]);
    draw(stage, [sheet, scene, call, phase === "over" && board.players], () => centre(board));
    draw(players, board.mode === "search" && [board.players, board.awaited, board.seeker], () =>
      pieces.players(board),
    );
    const isFull =
      board.mode === "circle" && ["execution", "closing", "done"].includes(sheet.stage);
    const wanted = phase !== "over" && !isFull && board.players.some((each) => !each.phone);
    draw(join, wanted && screen, joinCode);
    care.update(board);
    keys.update(board);
    document.querySelector("dialog.seats")?.dispatchEvent(new Event("news"));
  }

  return { element, update, size: "television" };
}

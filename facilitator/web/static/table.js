// The table screen.

import { careButtons } from "./care.js";
import { button, closeDialogs, draw, fill, h, problemLine, scroller } from "./dom.js";
import { keyboard } from "./keyboard.js";
import { afterwards, joinCode, openCare, openGames, openMoves, openSeats } from "./menus.js";
import { momentOn } from "./moments.js";
import * as pieces from "./pieces.js";
import { choices, sheet } from "./sheet.js";
import { soFar } from "./so-far.js";
import { story } from "./story.js";

const AT_A_GLANCE = { cast: 6, threads: 3 };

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

/** Those with a phone have their own list, and give way when there are several. */
function openChoices({ choices: lists, players }) {
  const hasPhone = ({ name }) =>
    players.some((each) => each.name === name && each.phone === "here");
  return lists.filter((each) => lists.length === 1 || !hasPhone(each));
}

function centre(view) {
  const { board } = view;
  const prices = openChoices(board);
  if (board.phase === "over") return [momentOn(board), afterwards(view)];
  if (board.moment || board.ended) return momentOn(board);
  if (board.sheet) return [prices.length && choices(prices), sheet(board.sheet)];
  if (!board.call) return pieces.scene(board.scene);
  return [h("div.spare", pieces.slot(board.scene.elements.at(-1))), pieces.call(board.call)];
}

export function tablePage(view) {
  const problem = problemLine();
  const onReply = (reply) => fill(problem, reply.problem);
  const care = careButtons(onReply);
  const keys = keyboard(onReply, (name) => openMoves(view, name));
  const heading = h("h1");
  const indicators = h("p.indicators");
  const prompt = h("p", { role: "status" });
  const [card, known] = [h("div"), h("div")];
  const stage = scroller("section.stage.fits", "The scene");
  const players = scroller("section.roster.fits", "The players");
  const join = h("div.join");
  const menus = [
    button(".small", () => openSeats(view), "Seats"),
    button(".small", () => openGames(view), "Games"),
    button(".small", () => openCare(view), "Lines and veils"),
  ];
  const element = h(
    "div.table",
    h("header.bar", heading, indicators, menus, care.element),
    h(
      "main",
      scroller("section.prompt.fits", "The question", prompt),
      scroller("section.seeker.fits", "The Seeker's story", card, known),
      stage,
      h("div.talk", story, problem, keys.stray, keys.element),
      h("div.side", players, join),
    ),
  );
  const use = (words) => (closeDialogs(), requestAnimationFrame(() => keys.insert(words)));
  let refused;

  function update({ board, screen, refusal, indicators: live }) {
    const { sheet, scene, call, phase, moment, ended } = board;
    Object.assign(element.dataset, {
      mode: board.mode,
      phase,
      paused: board.paused,
      moment: moment ?? "",
    });
    draw(heading, [pieces.title(board), pieces.whereWeAre(board)], ([name, where]) => [
      name,
      h("span", where),
    ]);
    draw(indicators, live, () => live.join("  ·  "));
    if (draw(prompt, board.prompt, pieces.question) || refused !== refusal) fill(problem, refusal);
    refused = refusal;
    draw(card, board.card && [board.seeker, board.card], () => [
      h("p.label", `${board.seeker} seeks as`),
      pieces.card(board.card),
    ]);
    const isTold = board.so_far?.cast.length || board.so_far?.threads.length;
    draw(known, isTold && board.so_far, (all) => soFar(all, use, AT_A_GLANCE));
    const staged = [
      sheet,
      scene,
      call,
      openChoices(board),
      ended,
      moment && [moment, board.card, board.players],
    ];
    draw(stage, staged, () => centre(view));
    draw(players, board.mode === "search" && [board.players, board.awaited, board.seeker], () =>
      pieces.players(board),
    );
    const isFull =
      board.mode === "circle" && ["execution", "closing", "done"].includes(sheet.stage);
    const wanted = phase !== "over" && !isFull && board.players.some((each) => !each.phone);
    draw(join, wanted && screen, joinCode);
    care.update(board);
    keys.update(board);
  }

  return { element, update, size: "television" };
}

// One player's page: tabs on a phone, and a journal with its margins on a wide screen.

import { careButtons } from "./care.js";
import { composer } from "./composer.js";
import { drawControls } from "./controls.js";
import { button, confirmed, dialog, draw, fill, h, problemLine, scroller } from "./dom.js";
import { fitAll } from "./fit.js";
import { request } from "./link.js";
import { recall, remember } from "./memory.js";
import { openGames, openSeats } from "./menus.js";
import { momentOn } from "./moments.js";
import * as pieces from "./pieces.js";
import { sheet } from "./sheet.js";
import { soFar } from "./so-far.js";
import { contents, story } from "./story.js";
import { placeholder, turn } from "./turn.js";

// A tap redraws the buttons, and the second half of a double tap must not land on a new one.
const SETTLE_MS = 350;
const UNPLAYED = "That was taken as table talk, so nothing was added to the story.";

function role({ board, seatView }) {
  if (board.mode === "circle") return `Vessel · ${board.sheet.stage}`;
  if (board.phase === "over") return "The end";
  return `${board.seeker === seatView.name ? "Seeker" : "Eye"} · Scene ${board.number}`;
}

export function playerPage(view) {
  const seat = view.seatView.name;
  const problem = problemLine();
  const told = h("p.told", { role: "status" });
  const care = careButtons(answer);
  const words = composer(seat, play);
  const move = turn(play, words.edit);
  const aloud = h("input", {
    type: "checkbox",
    checked: recall(`aloud ${seat}`),
    onchange: () => remember(`aloud ${seat}`, aloud.checked),
  });
  const voice = h("label.voice", aloud, "Have the facilitator say it for me");
  const [subtitle, card, scene, players] = [h("span"), h("div"), h("div.scene"), h("div")];
  const [won, known] = [h("i"), h("div")];
  const moment = scroller("div.moment.fits", "This moment");
  const [more, limits] = [h("div.controls"), h("div.controls")];
  const keeping = view.screen
    ? [
        button(".control", () => openSeats(view), "Use a phone, or add a player"),
        button(".control", () => openGames(view), "Other games"),
      ]
    : button(".control", leave, "Give up this seat");
  const panes = {
    play: h(
      "section.pane.play",
      { "aria-label": "Play" },
      moment,
      story,
      move.element,
      told,
      problem,
      words.stray,
      words.element,
      voice,
    ),
    scene: scroller("section.pane.where", "The scene", scene, players),
    known: scroller("section.pane.known", "The story so far", known, contents),
    card: scroller("section.pane.own", "Your card", card),
    more: scroller(
      "section.pane.more",
      "More",
      h("h2.label", "More moves"),
      more,
      h("h2.label", "Care"),
      limits,
      h("h2.label", "This game"),
      pieces.downloads(),
      h("div.controls", keeping),
    ),
  };
  const isCircle = view.board.mode === "circle";
  const names = {
    play: "Play",
    scene: isCircle ? "Sheet" : "Scene",
    known: "So far",
    card: "Card",
    more: "More",
  };
  const tabs = Object.fromEntries(
    Object.entries(names).map(([pane, name]) => [
      pane,
      button(`.to-${pane}`, () => show(pane), name),
    ]),
  );
  for (const pane of ["card", "known"]) tabs[pane].hidden = panes[pane].hidden = isCircle;
  const element = h(
    "div.player",
    h("header.bar", h("h1", seat, won, subtitle), care.element),
    h("nav", { "aria-label": "Pages" }, Object.values(tabs)),
    h("main", Object.values(panes)),
  );
  let busy = false;
  let question;

  function show(wanted) {
    for (const [name, pane] of Object.entries(panes)) {
      pane.classList.toggle("current", name === wanted);
      tabs[name].ariaCurrent = name === wanted ? "page" : null;
    }
    if (!["play", "card"].includes(wanted)) showBeside(wanted);
    fitAll();
  }

  /** A wide screen has the story and the card in view all along, and one more pane beside them. */
  function showBeside(wanted) {
    for (const name of Object.keys(panes))
      for (const each of [panes[name], tabs[name]])
        each.classList.toggle("beside", name === wanted);
  }

  function use(text) {
    show("play");
    words.insert(text);
  }

  async function leave() {
    const outcome =
      "You stay in the game, but this phone is signed out and any other may take the seat.";
    if (!(await confirmed("Give up this seat?", outcome, "Give it up"))) return;
    history.replaceState(null, "", location.pathname);
    request({ do: "free", name: seat }).then(answer);
  }

  function answer(reply) {
    // A draft says for itself that its question has gone.
    fill(problem, !reply.gone && (reply.problem ?? (reply.unplayed && UNPLAYED)));
    const isBrief = reply.answer?.length === 1 && !reply.answer[0].includes("\n");
    fill(told, isBrief && reply.answer);
    if (reply.answer && !isBrief)
      dialog(
        "The facilitator",
        reply.answer.map((text) => h("p", text)),
      ).classList.add("answer", "quotes");
    else show("play");
  }

  async function play(text, { id, topic } = {}) {
    if (busy) return false;
    busy = true;
    element.classList.add("settling");
    const settled = new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
    const reply = await request({
      do: "say",
      id,
      text,
      topic,
      question: topic ? null : question,
      aloud: aloud.checked,
    });
    busy = false;
    settled.then(() => busy || element.classList.remove("settling"));
    answer(reply);
    return !reply.problem && !reply.unplayed;
  }

  function update({ board, seatView, screen, indicators }) {
    if (question !== seatView.question) for (const line of [problem, told]) fill(line);
    question = seatView.question;
    Object.assign(element.dataset, {
      phase: board.phase,
      paused: board.paused,
      moment: board.moment ?? "",
    });
    element.classList.toggle("journal", board.players.length === 1);
    draw(moment, board.moment && [board.moment, board.sheet, board.card, board.players], () =>
      momentOn(board),
    );
    draw(known, board.so_far, (all) => [
      all.seeker !== seat && h("p", `The story of ${all.seeker}'s Fetish`),
      soFar(all, use),
      (all.cast.length || all.threads.length) &&
        h("p.hint", "Tap one to put it into your words, or ✎ to correct it."),
    ]);
    draw(subtitle, [role(view), ...indicators], (parts) => parts.join(" · "));
    const { fragments } = board.players.find((each) => each.name === seat);
    draw(won, !isCircle && [fragments, board.needed], (counts) => pieces.fragments(...counts));
    tabs.play.classList.toggle("awaited", Boolean(seatView.prompt));
    voice.hidden = Boolean(screen);
    care.update(board);
    move.update(view);
    words.update(seatView, placeholder(view));
    draw(card, seatView.card, (own) => pieces.card(own, { full: true }));
    draw(scene, [board.sheet, board.scene, board.phase === "over" && board.players], () => {
      if (board.sheet) return sheet(board.sheet);
      return board.scene ? pieces.scene(board.scene) : momentOn(board);
    });
    draw(players, !isCircle && [board.players, board.awaited, board.seeker], () =>
      pieces.players(board),
    );
    drawControls(more, seatView.more, seatView, play);
    drawControls(limits, seatView.care, { name: seat, occasion: "" }, play);
  }

  // Before the story scrolls, since a hidden one cannot.
  panes.known.addEventListener(
    "click",
    ({ target }) => contents.contains(target) && show("play"),
    true,
  );
  showBeside(isCircle ? "scene" : "known");
  show("play");
  return { element, update };
}

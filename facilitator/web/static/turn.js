// What a player is being asked, and the ways to answer.

import { drawControls } from "./controls.js";
import { button, draw, h, listed, scroller } from "./dom.js";
import { afterwards } from "./menus.js";
import * as pieces from "./pieces.js";

const BUZZ_MS = 80;

/** For a seat that is asked nothing. */
function meanwhile({ board, seatView }) {
  const { phase, seeker, awaited } = board;
  if (board.paused || board.judging || phase === "over") return board.prompt;
  if (!awaited.length && phase !== "play") return board.prompt || "The Eyes are thinking…";
  if (board.players.find((each) => each.name === seatView.name).away) return "You are sitting out.";
  if (phase !== "play") return `Waiting for ${listed(awaited)}.`;
  if (seeker === seatView.name)
    return `What does your Fetish do? ${seatView.aim ? "" : "Act, speak, or ask the Eyes a question."}`.trim();
  return `What do the mortals do? ${seatView.aim ? "" : `When ${seeker} acts, you can call it.`}`.trim();
}

export function placeholder({ board, seatView }) {
  if (seatView.example) return "Your own words…";
  if (seatView.asked === "name") return "Your divine name…";
  if (board.phase === "play") return board.seeker === seatView.name ? "I…" : "What happens…";
  return seatView.asked === "transcend" ? "The city sees…" : "Say something…";
}

export function turn(play, edit) {
  const call = scroller("div.terms", "The call");
  const prompt = h("h2.asking", { tabindex: -1 });
  const example = h("p.hint");
  const aside = h("div.aside");
  const ideas = h("div.ideas");
  const aim = h("p.hint.aim.spare");
  const keepsake = h("div.keepsake");
  const controls = h("div.controls");
  const more = button(".control.ideas-button", () => play("/suggest"), "Give me ideas");
  const spoken = h("div.said", { "aria-live": "polite" }, prompt, example, aside);
  const element = scroller(
    "section.turn",
    "Your move",
    call,
    spoken,
    ideas,
    more,
    aim,
    controls,
    keepsake,
  );

  const idea = (offer, index) =>
    h(
      "div.idea",
      button(".control", () => play(offer.line), offer.words),
      offer.command &&
        h(
          "button.small",
          { type: "button", "aria-label": `Edit idea ${index + 1}`, onclick: () => edit(offer) },
          "Edit",
        ),
    );

  function update(view) {
    const { board, seatView } = view;
    const hadFocus = element.contains(document.activeElement);
    const offered = seatView.ideas.length > 0;
    element.classList.toggle("asked", Boolean(seatView.prompt));
    element.classList.toggle("fits", seatView.decides);
    draw(call, !board.paused && board.call, pieces.call);
    const isNew = draw(prompt, seatView.prompt || meanwhile(view), pieces.question);
    const role = seatView.asked === "place" && `You are ${seatView.card.name}: see your card. `;
    draw(example, !offered && seatView.example, (text) => [role, `For example: ${text}`]);
    const told = seatView.aside;
    const nudged = draw(aside, told.length && told, () => told.map((text) => h("p", text)));
    const hasIdeas = draw(ideas, offered && seatView.ideas, () => [
      h(
        "header",
        h("p.label", "Only you see these"),
        button(".small", () => play("/suggest"), "Other ideas"),
      ),
      seatView.ideas.map(idea),
    ]);
    draw(aim, seatView.aim, (text) => text);
    draw(keepsake, board.phase === "over", () => afterwards(view));
    drawControls(controls, seatView.main, seatView, play);
    more.hidden = !seatView.may_ask_ideas || board.paused || offered;
    if (hasIdeas && offered && !isNew) element.scrollTop = ideas.offsetTop - element.offsetTop - 8;
    else if (isNew || nudged) element.scrollTop = 0;
    if (hadFocus && !element.contains(document.activeElement))
      prompt.focus({ preventScroll: true });
    const wanted = (isNew && seatView.prompt) || (nudged && told.length);
    if (wanted && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
  }

  return { element, update };
}

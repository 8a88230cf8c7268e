// What only the table screen can do: seat people, move for those with no phone, change the game.

import { drawControls } from "./controls.js";
import {
  button,
  confirmed,
  dialog,
  draw,
  fill,
  form,
  h,
  labelled,
  problemLine,
  unseen,
} from "./dom.js";
import { request } from "./link.js";
import { token } from "./memory.js";
import { downloads } from "./pieces.js";
import { gameChooser } from "./setup.js";

const PHONE = { here: "phone connected", asleep: "phone not connected" };

const code = (index) =>
  h("img.qr", { src: `/qr/${token}/${index}?${Date.now()}`, alt: "QR code to join" });
const link = (href, text) => h("a", { href, target: "_blank", rel: "noopener" }, text);

export function joinCode({ links, shared }) {
  if (shared) return [code(0), h("p", link(links[0], "Scan to take a seat"))];
  return [
    h("p", "For phones, start the server with ", h("code", "--lan"), "."),
    h("p", link(links[0], "Take a seat in a new tab")),
  ];
}

/** A computer on several networks has a code for each. */
function allCodes(screen) {
  if (!screen.shared) return joinCode(screen);
  const figure = (href, index) => h("figure", code(index), h("figcaption", link(href, href)));
  return [h("p", "Phones must be on the same Wi-Fi as this computer."), screen.links.map(figure)];
}

/** A dialog that follows the game. `play(text)` says a line, and shows why if it is refused. */
function liveDialog(title, build) {
  const problem = problemLine();
  async function play(text, more) {
    const reply = await request({ do: "say", text, ...more });
    fill(problem, reply.problem);
    return !reply.problem;
  }
  const { content, update } = build(play);
  const element = dialog(title, problem, content);
  element.update = update;
  update();
  return element;
}

export function openSeats(view) {
  async function free(name) {
    const outcome = "Its phone is signed out, and any phone may then take the seat.";
    if (await confirmed(`Free ${name}'s seat?`, outcome, "Free the seat"))
      await request({ do: "free", name });
    if (view.board) openSeats(view);
  }

  liveDialog("Seats", (play) => {
    const seats = h("ul.rows");
    const row = ({ name, phone, away }) =>
      h(
        "li",
        h("span", h("b", name), ` ${PHONE[phone] ?? "no phone"}`),
        phone && button(".small", () => free(name), "Free the seat", unseen(` of ${name}`)),
        button(
          ".small",
          () => play(`/${away ? "return" : "leave"} ${name}`),
          away ? "Bring back" : "Sit out",
          unseen(` ${name}`),
        ),
      );
    const newName = h("input", { autocomplete: "off", required: true });
    const join = async () => (await play(`/join ${newName.value}`)) && newcomer.reset();
    const newcomer = form(
      ".newcomer",
      join,
      labelled("A new player, with no phone", newName),
      h("button", "Add"),
    );
    const later = h(
      "p.hint",
      "A new player can join between scenes or rituals, while there is room.",
    );
    const sleeps =
      !navigator.wakeLock && h("p.hint", "This device may dim. Turn off sleep in its settings.");
    const rows = h("div.rows", seats, newcomer, later, sleeps);
    return {
      content: h("div.seating", rows, h("div.codes", allCodes(view.screen))),
      update() {
        draw(seats, view.board.players, (players) => players.map(row));
        newcomer.hidden = !view.board.may_join;
        later.hidden = view.board.may_join;
      },
    };
  });
}

export function openCare(view) {
  const element = liveDialog("Lines and veils", (play) => {
    const content = h("div.controls.more");
    const say = async (text) => (await play(text)) && (element.close(), true);
    return {
      content,
      update: () => drawControls(content, view.screen.care, { name: "", occasion: "" }, say),
    };
  });
}

/** The buttons that this player would have on a phone. */
export async function openMoves(view, name) {
  await request({ do: "look", name });
  const element = liveDialog(`${name}'s moves`, (play) => {
    const [main, more] = [h("div.controls"), h("div.controls.more")];
    const say = async (text) =>
      (await play(text, { speaker: name, question: view.moves.question })) &&
      (element.close(), true);
    const ideas = button(".control.ideas-button", () => say("/suggest"), "Give me ideas");
    function update() {
      const { moves } = view;
      drawControls(main, moves?.main ?? [], moves ?? {}, say);
      drawControls(more, moves?.more ?? [], moves ?? {}, say);
      ideas.hidden = !moves?.may_ask_ideas;
    }
    return { content: [main, ideas, more], update };
  });
  element.addEventListener("close", () => request({ do: "look" }));
}

export function openGames({ screen, board }) {
  const chooser = gameChooser(
    screen.form,
    board.players.map((each) => each.name),
  );
  const saved = h("p", "This game is saved after every line.");
  dialog("Games", board.phase !== "over" && [saved, downloads()], chooser).classList.add("games");
}

/** What there is left to do, once every story is told. */
export const afterwards = (view) =>
  view.screen
    ? downloads(button(".primary", () => openGames(view), "Another game"))
    : [
        downloads(),
        h("p.hint", "For another game, start one on the table screen and scan its code."),
      ];

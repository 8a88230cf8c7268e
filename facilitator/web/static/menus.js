// What only the table screen can do: let phones in, free a seat, change the game.

import { button, dialog, draw, fill, h, unseen } from "./dom.js";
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
    h("p", "For phones, start again with ", h("code", "--lan"), "."),
    h("p", link(links[0], "Take a seat in a new tab")),
  ];
}

/** A computer on several networks has a code for each. */
function allCodes(screen) {
  if (!screen.shared) return joinCode(screen);
  const figure = (href, index) => h("figure", code(index), h("figcaption", link(href, href)));
  return [h("p", "Phones must be on the same Wi-Fi as this computer."), screen.links.map(figure)];
}

export function openSeats(view) {
  const problem = h("p.problem", { role: "alert" });
  const seats = h("ul.rows");
  const ask = (message) => async () => fill(problem, (await request(message)).problem);
  const row = ({ name, phone, away }) =>
    h(
      "li",
      h("span", h("b", name), ` ${PHONE[phone] ?? "no phone"}`),
      phone && button(".small", ask({ do: "free", name }), "Free the seat", unseen(` of ${name}`)),
      button(
        ".small",
        ask({ do: "say", text: `/${away ? "return" : "leave"} ${name}` }),
        away ? "Bring back" : "Sit out",
        unseen(` ${name}`),
      ),
    );
  const update = () => draw(seats, view.board.players, (players) => players.map(row));
  const element = dialog(
    "Seats",
    problem,
    h("div.seating", seats, h("div.codes", allCodes(view.screen))),
  );
  element.classList.add("seats");
  element.addEventListener("news", update);
  update();
}

export function openGames(view) {
  dialog(
    "Games",
    h("p", "This game is saved after every line."),
    downloads(),
    gameChooser(view.screen.form),
  );
}

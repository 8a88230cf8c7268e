// What a phone shows until it has a seat.

import { button, draw, fill, form, h, labelled, problemLine } from "./dom.js";
import { request } from "./link.js";
import { claim, keepClaim, recall, remember } from "./memory.js";
import { title } from "./pieces.js";

export const waitingPage = () => ({
  element: h(
    "main.lobby",
    h("h1", "This game is not open"),
    h("p", "Resume it on the table screen, and this page will carry on by itself."),
    h("p", "If the table has begun another game, scan its QR code."),
  ),
});

export function seatsPage({ board }) {
  const problem = problemLine();
  const seats = h("div.seats");
  const newName = h("input", { autocomplete: "off", required: true });
  const newcomer = form(
    ".newcomer",
    () => sit(newName.value),
    labelled("Not on the list? Join as", newName),
    h("button", "Join"),
  );
  const later = h(
    "p.hint",
    "A new player can join between scenes or rituals, while there is room.",
  );

  // The server did not take this page's claim, so the seat has been freed.
  const [freed] = claim() ?? [];
  if (freed) {
    remember(`seat ${freed}`);
    fill(problem, `This phone no longer holds ${freed}'s seat.`);
  }

  async function sit(name) {
    const reply = await request({ do: "sit", name });
    if (reply.claim) keepClaim(...reply.claim);
    fill(problem, reply.problem);
  }

  async function comeBack(name) {
    keepClaim(name, recall(`seat ${name}`));
    await request({ do: "hello", claim: claim() });
    if (!seats.isConnected) return;
    remember(`seat ${name}`);
    fill(problem, "Another phone has that seat. The table screen can free it.");
  }

  function seat({ name, card, phone }) {
    const mine = phone && recall(`seat ${name}`);
    const hint = mine
      ? "Your seat: go back to it"
      : phone
        ? "Taken. The table screen can free it."
        : card;
    const element = button(
      `.control${mine ? ".primary" : ""}`,
      () => (mine ? comeBack : sit)(name),
      name,
      hint && h("small", hint),
    );
    element.disabled = Boolean(phone && !mine);
    return element;
  }

  return {
    element: h(
      "main.lobby",
      h("p.label", title(board)),
      h("h1", "Who are you?"),
      problem,
      seats,
      newcomer,
      later,
    ),
    update({ board }) {
      draw(seats, board.players, (players) => players.map(seat));
      newcomer.hidden = !board.may_join;
      later.hidden = board.may_join;
    },
  };
}

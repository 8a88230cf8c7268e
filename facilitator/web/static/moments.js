// The finale and the endings, which take the whole screen.

import { h } from "./dom.js";
import { fragments } from "./pieces.js";
import { planOf, rollsOf } from "./sheet.js";

export const finale = ({ seeker, card, sheet }) =>
  h(
    "div.finale",
    h("p.label", `${seeker} · ${sheet ? "the last rite" : "the name returns"}`),
    h("h2", card.divine_name || card.name),
    fragments(card.fragments, card.needed),
    h(
      "ol.deeds.spare",
      card.deeds.map((deed) => h("li", deed)),
    ),
    sheet && [planOf(sheet), h("div.rolls", rollsOf(sheet.vessels[0]))],
  );

/** Everyone's, once the game is over. */
export const ending = ({ players, ended }) =>
  h(
    "ul.ending",
    players
      .filter(({ name }) => !ended || name === ended)
      .map(({ name, card, status, divine_name }) =>
        h(
          `li.${status}`,
          h("span.label", `${name} · ${card}`),
          h("strong", divine_name || (status === "dead" ? "Died nameless" : "Still searching")),
        ),
      ),
  );

export const momentOn = (board) =>
  board.moment === "finale" ? finale(board) : (board.moment || board.ended) && ending(board);

// The parts of a game that the table screen and the phones both show.

import { capitalised, h, listed, unseen } from "./dom.js";
import { token } from "./memory.js";

const SLOTS = {
  place: ["The place", "Somewhere run-down, at the edge of the city."],
  people: ["People", "Who is here?"],
  bizarre: ["Bizarre", "What small thing looks wrong?"],
  danger: ["Danger", "Who is in trouble, how, and why?"],
};
const STAKES = { difficult: "The cost", perilous: "The danger", both: "The consequence" };

export const title = (board) => (board.mode === "circle" ? "Occult Vessels" : "The Name of God");

export function whereWeAre(board) {
  if (board.mode === "circle") return `Ritual ${board.sheet.number}`;
  return board.phase === "over" ? "The end" : `Scene ${board.number} · Round ${board.round}`;
}

/** The question itself stands out from whatever explains it. */
export function question(text) {
  const [, lead, rest] = text.match(/^([^\n]*:(?=\n)|.{0,90}?\?|.{20,}?[.:])(?:\s+(.+))?$/s) ?? [
    text,
    text,
  ];
  return [lead, rest && [" ", h("small", rest)]];
}

const standingOf = ({ status, divine_name, fragments, needed }) =>
  status === "dead" ? "Died nameless" : divine_name || `${fragments} of ${needed} fragments`;

/** `full` is for its own player. */
export function card(own, { full = false } = {}) {
  const list = (heading, selector, items) =>
    items.length && [
      h("h3.label", heading),
      h(
        selector,
        items.map((item) => h("li", item)),
      ),
    ];
  return h(
    "article.card",
    h("h2", own.name),
    full &&
      h(
        `p.won${own.divine_name ? ".named" : ""}`,
        fragments(own.fragments, own.needed),
        standingOf(own),
      ),
    h("p.about", own.about),
    list("Ritual acts", "ol.acts", own.acts),
    full && [
      list("Won by", "ul.wonder", own.deeds),
      list("Paid", "ul.wonder", own.paid),
      list("Marks", "ul.wonder", own.marks),
      list("To wonder about", "ul.wonder", own.questions),
      h("p.stats", own.stats),
    ],
  );
}

export function slot({ kind, text, whole, by }) {
  const [name, hint] = SLOTS[kind];
  const state = whole ? "filled" : by ? "awaited" : "empty";
  return h(
    `div.slot.${kind}.${state}`,
    h("h3.label", name, by && h("span.by", whole ? by : `${by} to give`)),
    h("p", text || hint),
  );
}

export const scene = ({ place, elements, details }) => [
  slot(place),
  h("div.elements", elements.map(slot)),
  details.length && h("p.details.spare", details.join(" ")),
];

export const call = ({ kind, caller, actor, action, stakes, lethal, act }) =>
  h(
    `div.call.${kind}`,
    h("h3", capitalised(kind), lethal && h("span.tag", "Lethal")),
    h("p.action", h("b", actor), " ", action),
    h("p.stakes", h("b", STAKES[kind]), " ", stakes || h("i", `for ${caller} to name`)),
    act && h("p.act", h("b", "Ritual Action"), " ", act),
  );

export const fragments = (won, needed) =>
  h(
    "span.fragments",
    { role: "img", "aria-label": `${won} of ${needed} fragments` },
    Array.from({ length: needed }, (_, index) => h(index < won ? "i.won" : "i")),
  );

function standing(player, board) {
  if (player.status === "transcended") return player.divine_name || "Transcended";
  if (player.status === "dead") return "Died nameless";
  if (player.away) return "Sitting out";
  return board.seeker === player.name ? `Seeker · ${player.card}` : player.card;
}

export const players = (board) => [
  h(
    `ul.players${board.players.length > 6 ? ".many" : ""}`,
    board.players.map((player) => {
      const awaited = board.awaited.includes(player.name);
      return h(
        `li.${player.status}${awaited ? ".awaited" : ""}`,
        h("span.name", player.name, awaited && unseen(" (awaited)")),
        player.phone && h(`span.phone.${player.phone}`, unseen(`phone ${player.phone}`)),
        player.card && fragments(player.fragments, board.needed),
        h("span.standing.spare", standing(player, board)),
      );
    }),
  ),
  board.ai_eyes.length && h("p.ai-eyes", `AI Eyes: ${listed(board.ai_eyes)}`),
];

export const downloads = (...more) =>
  h(
    "p.buttons.downloads",
    h("a.button", { href: `/chronicle/${token}/html`, download: true }, "Save the chronicle"),
    h("a.button", { href: `/chronicle/${token}/markdown`, download: true }, "As Markdown"),
    more,
  );

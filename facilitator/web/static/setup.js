// Setting up a game.

import { button, fill, h, labelled, listed, problemLine } from "./dom.js";
import { request } from "./link.js";
import { savedGames } from "./shelf.js";

const FIRST_ROWS = 3;
const MODES = [
  ["search", "The Search", "Fallen gods look for their names, scene by scene."],
  ["circle", "A ritual", "A circle of Vessels plans, performs and pays."],
];
const SETTINGS = {
  ending: [
    "At the end a Fetish",
    { veiled: "leaves its body, off stage", "walk-away": "simply walks away" },
  ],
  order: [
    "The Seeker",
    { alternating: "changes after each scene", sequential: "stays to their story's end" },
  ],
  rituals: [
    "A Ritual Action",
    {
      finale: "counts at once, and the third opens a great rite",
      staged: "opens a short rite each time, with dice",
      quick: "counts at once, with no dice",
    },
  ],
};

function select(name, options, chosen) {
  const option = ([value, text]) =>
    h("option", { value, selected: value === String(chosen ?? "") }, text);
  return h("select", { name }, options.map(option));
}

function playerRow(number, cards) {
  const about = h("p.hint.search-only");
  const card = select("card", [["", "Deal a card"], ...cards.map(({ name }) => [name, name])]);
  card.className = "search-only";
  card.ariaLabel = `Card for player ${number}`;
  card.onchange = () => fill(about, cards.find(({ name }) => name === card.value)?.about);
  const name = h("input", {
    name: "name",
    "aria-label": `Player ${number}`,
    placeholder: `Player ${number}`,
    autocomplete: "off",
  });
  return h("li", name, card, about);
}

function settings({ chosen, most_eyes }) {
  const counts = Array.from({ length: most_eyes + 1 }, (_, count) => [
    String(count),
    String(count),
  ]);
  return h(
    "div.pair.search-only",
    Object.entries(SETTINGS).map(([name, [text, options]]) =>
      labelled(text, select(name, Object.entries(options), chosen[name])),
    ),
    labelled(
      "AI Eyes",
      select("ai_eyes", [["", "only for one player alone"], ...counts], chosen.ai_eyes),
    ),
  );
}

function newGame(choices, names) {
  const problem = problemLine();
  const start = h("button.primary.begin");
  const rows = h("ol.names");
  const addRow = () => rows.appendChild(playerRow(rows.children.length + 1, choices.cards));
  const another = button(
    ".small",
    () => {
      addRow().firstChild.focus();
      adjust();
    },
    "Add a player",
  );
  const mode = ([value, name, hint]) =>
    h(
      "label.option",
      h("input", { type: "radio", name: "mode", value, checked: value === choices.chosen.mode }),
      h("span", name, h("small", hint)),
    );
  const local = h(
    "label.option.search-only",
    h("input", { type: "checkbox", name: "local" }),
    h(
      "span",
      "Let a small language model on this computer voice the mortals",
      h("small", "It needs the local extra, and downloads 3.4 GB once. The game stays here."),
    ),
  );
  const form = h(
    "form.new-game",
    { onsubmit: begin, onchange: adjust, oninput: adjust, onkeydown: moveOn },
    h("fieldset.pair", h("legend.label", "A new game"), MODES.map(mode)),
    h(
      "fieldset",
      h("legend.label", "Who is playing"),
      h("p.hint", "In the order you sit. Give one name to play alone."),
      rows,
      another,
    ),
    h(
      "fieldset",
      h("legend.label", "Care first"),
      h(
        "p.hint",
        "This story ends in self-destruction, and rituals can touch blood, drugs and sex. Anyone can add a line or a veil later, unnamed.",
      ),
      choices.limits.length &&
        h("p.hint", `Already kept out by your config: ${listed(choices.limits)}.`),
      h(
        "div.pair.limits",
        labelled(
          "Lines: never appear",
          h("input", { name: "lines", placeholder: "spiders, harm to children" }),
        ),
        labelled(
          "Veils: only off stage",
          h("input", { name: "veils", placeholder: "sex, torture" }),
        ),
      ),
    ),
    settings(choices),
    local,
    problem,
    start,
  );

  function adjust() {
    form.dataset.mode = form.elements.mode.value;
    another.hidden = rows.children.length >= choices.most[form.dataset.mode];
    const named = new FormData(form).getAll("name").filter((name) => name.trim());
    local.hidden = !choices.offers_local || named.length !== 1;
    start.textContent = named.length === 1 ? "Begin alone" : "Begin";
  }

  /** Enter goes on to the next name, or after the last to the next box. Only Begin begins. */
  function moveOn(event) {
    const { target } = event;
    if (event.key !== "Enter" || event.isComposing || !target.matches("input, select")) return;
    event.preventDefault();
    const isNamed = target.name === "name" && target.value.trim();
    if (isNamed && target.parentNode === rows.lastChild && !another.hidden) return another.click();
    const boxes = form.querySelectorAll(
      isNamed || target.name === "mode" ? "input:not([type])" : ".limits input",
    );
    const follows = (box) => target.compareDocumentPosition(box) & Node.DOCUMENT_POSITION_FOLLOWING;
    ([...boxes].find(follows) ?? start).focus();
  }

  async function begin(event) {
    event.preventDefault();
    const data = new FormData(form);
    const { name, card, ai_eyes, ...game } = Object.fromEntries(data);
    const cards = game.mode === "search" ? data.getAll("card") : [];
    game.players = data.getAll("name").map((name, index) => ({ name, card: cards[index] ?? "" }));
    game.ai_eyes = ai_eyes ? Number(ai_eyes) : null;
    game.local = Boolean(game.local) && !local.hidden && game.mode === "search";
    start.disabled = true;
    fill(problem, (await request({ do: "start", game })).problem);
    start.disabled = false;
  }

  for (let at = 0; at < Math.max(FIRST_ROWS, names.length); at++)
    addRow().firstChild.value = names[at] ?? "";
  adjust();
  return form;
}

export const gameChooser = (choices, names = []) =>
  h("div.chooser", savedGames(), newGame(choices, names));

export const setUpPage = ({ screen }) => ({
  element: h(
    "main.lobby.wide",
    h("h1", "The Name of God"),
    h(
      "p.credit",
      "An unofficial facilitator for Alessandro Piroddi's game, with the rituals of w176's Occult Vessels.",
    ),
    gameChooser(screen.form),
  ),
  size: "large",
});

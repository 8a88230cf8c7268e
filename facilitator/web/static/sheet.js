// The ritual sheet, with its stages and dice.

import { capitalised, h, listed, unseen } from "./dom.js";

const STAGES = ["planning", "preparation", "execution", "closing"];
const LISTS = { goal: "Goal", component: "Components", risk: "Risks" };
const OUTCOMES = { success: "It succeeds", cost: "It succeeds in part", failure: "It fails" };
// The cells of a three by three grid that each face has a pip in.
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];

const die = (face) =>
  h(
    "span.die",
    { role: "img", "aria-label": `a ${face}` },
    [..."012345678"].map((cell) => h(PIPS[face - 1].includes(cell) ? "i.pip" : "i")),
  );

const roll = ([stage, { dice, bonus, total, result }]) =>
  h(
    `p.roll.${stage}.${result}`,
    h("span.label", stage),
    dice.length === 2 ? dice.map(die) : h("span", String(dice[0])),
    h(
      "span.sum",
      bonus && `${bonus > 0 ? "+" : "−"}${Math.abs(bonus)} `,
      "= ",
      h("b", String(total)),
    ),
    h("span.result", result),
  );

export const rollsOf = ({ rolls }) => Object.entries(rolls).map(roll);

const vessel = ({ name, stats, function: job, picks, scars, rolls, awaited }) =>
  h(
    awaited ? "li.vessel.awaited" : "li.vessel",
    h(
      "div.about-them",
      h("h3", name, awaited && unseen(" (awaited)"), job && h("span.function", job)),
      h(Object.keys(rolls).length ? "p.stats.spare" : "p.stats", [stats, ...picks].join(" · ")),
      scars && h("p.scars", capitalised(scars)),
    ),
    rollsOf({ rolls }),
  );

function stages(now) {
  const reached = now === "done" ? STAGES.length : STAGES.indexOf(now);
  return h(
    "ol.stages",
    STAGES.map((stage, index) =>
      h(index < reached ? "li.past" : "li", { "aria-current": index === reached && "step" }, stage),
    ),
  );
}

function verdict({ outcome, catastrophe }) {
  const price = catastrophe === null ? "" : catastrophe ? "Catastrophe" : "The circle holds";
  return (
    outcome &&
    h(`p.verdict${catastrophe ? ".grim" : ""}`, OUTCOMES[outcome], price && ` · ${price}`)
  );
}

const list = ([kind, entries]) =>
  h(
    `div.slot.${entries.length ? "filled" : "empty"}`,
    h("h3.label", LISTS[kind]),
    h("p", capitalised(entries.join("; ")) || "Not chosen yet."),
  );

export const planOf = ({ lists }) => h("div.elements", Object.entries(lists).map(list));

/** A roll's prices, for a Vessel who may have no phone to read them on. */
export const choices = (lists) =>
  h(
    "div.prices",
    lists.map(({ heading, options }) =>
      h(
        "div.call",
        h("h3", heading),
        h(
          "ol",
          options.map((text) => h("li", text)),
        ),
      ),
    ),
  );

export function sheet(ritual) {
  const { act, reach, rushed, untaken, vessels } = ritual;
  const remarks = [
    act ? `The rite: ${act}` : `Reaches ${reach}.`,
    rushed && "Time is short.",
    untaken.length && `Needed, and not taken: ${listed(untaken)}.`,
  ];
  return h(
    "div.sheet",
    stages(ritual.stage),
    verdict(ritual),
    planOf(ritual),
    h("p.details", remarks.filter(Boolean).join(" ")),
    h(`ul.vessels${vessels.length > 3 ? ".many" : ""}`, vessels.map(vessel)),
  );
}

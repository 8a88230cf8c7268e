// The lines told, in a chapter for each scene. One element serves every page, so a change of page
// loses none of them.

import { button, fill, h, scroller } from "./dom.js";

const LINES_KEPT = 2000;
const NEAR_END_PX = 60;
const TITLE_WORDS = 7;

const lines = h("div.lines");
export const story = scroller("div.story", "The story", lines);
story.setAttribute("role", "log");
export const contents = h("ol.contents");

let following = true;
let lastTop = 0;

// Only a scroll upwards lets go of the end: the box also changes size as controls come and go.
story.addEventListener("scroll", () => {
  const below = story.scrollHeight - story.scrollTop - story.clientHeight;
  if (below < NEAR_END_PX) following = true;
  else if (story.scrollTop < lastTop) following = false;
  lastTop = story.scrollTop;
});

function follow() {
  if (following) story.scrollTop = lastTop = story.scrollHeight - story.clientHeight;
}

const sizes = new ResizeObserver(follow);
sizes.observe(story);
sizes.observe(lines);

function entry(chapter) {
  const [heading, place] = [".is-heading", ".is-story span"].map((at) => chapter.querySelector(at));
  const words = place?.textContent.split(" ") ?? [];
  const title = words.slice(0, TITLE_WORDS).join(" ") + (words.length > TITLE_WORDS ? "…" : "");
  function turnTo() {
    following = false;
    chapter.scrollIntoView({ block: "start" });
  }
  return heading && h("li", button(".plain", turnTo, h("small", heading.textContent), title));
}

function addLine({ kind, speaker, text, by_person }) {
  if (kind === "heading" || !lines.lastChild) lines.append(h("div.chapter"));
  const said = [speaker && [h("b", speaker), " "], h("span", text)];
  lines.lastChild.append(h(`p.line.is-${kind}${by_person ? ".by-person" : ""}`, said));
}

export function addLines(added) {
  if (!added.length) return;
  added.forEach(addLine);
  for (const old of [...lines.querySelectorAll(".line")].slice(0, -LINES_KEPT)) old.remove();
  if (added.some((line) => line.kind === "heading")) fill(contents, [...lines.children].map(entry));
  following = true;
  follow();
}

export function redrawLines(all) {
  // Whatever is open may quote what has just been erased.
  for (const open of document.querySelectorAll("dialog.quotes")) open.close();
  fill(lines);
  fill(contents);
  addLines(all);
}

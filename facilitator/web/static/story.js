// The latest lines. One element serves every page, so a change of page loses none of them.

import { fill, h, scroller } from "./dom.js";

const LINES_KEPT = 200;
const NEAR_END_PX = 60;

const lines = h("div.lines");
export const story = scroller("div.story", "The story", lines);
story.setAttribute("role", "log");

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

const line = ({ kind, speaker, text }) =>
  h(`p.line.is-${kind}`, speaker && [h("b", speaker), " "], text);

export function addLines(added) {
  if (!added.length) return;
  lines.append(...added.map(line));
  while (lines.children.length > LINES_KEPT) lines.firstChild.remove();
  following = true;
  follow();
}

export function redrawLines(all) {
  // An answer left open, such as a recap, may quote what has just been erased.
  for (const open of document.querySelectorAll("dialog.answer")) open.close();
  fill(lines);
  addLines(all);
}

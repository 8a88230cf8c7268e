// The saved games, the latest first.

import { button, fill, h, problemLine } from "./dom.js";
import { request } from "./link.js";

export function savedGames() {
  const problem = problemLine();
  const rows = h("div.shelf");
  const older = button(".small", browse);
  const element = h("div.saved", { hidden: true }, h("h2.label", "Carry on"), problem, rows, older);
  const resume = (file) => async () =>
    fill(problem, (await request({ do: "resume", file })).problem);
  const row = ({ file, about, when }) =>
    file ? button(".control", resume(file), about, h("small", when)) : h("p.hint", about);

  async function browse() {
    older.disabled = true;
    const reply = await request({ do: "browse", skip: rows.children.length });
    older.disabled = false;
    fill(problem, reply.problem);
    if (reply.problem) return;
    rows.append(...reply.games.map(row));
    element.hidden = !rows.children.length;
    fill(older, `Older games (${reply.older})`).hidden = !reply.older;
  }

  browse();
  return element;
}

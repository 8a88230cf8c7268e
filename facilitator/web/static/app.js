// Keeps the latest view, and shows whichever page fits it.

import { keepAwake } from "./device.js";
import { closeDialogs, fill } from "./dom.js";
import { fitAll } from "./fit.js";
import { connect } from "./link.js";
import { playerPage } from "./player.js";
import { seatsPage, waitingPage } from "./seats.js";
import { setUpPage } from "./setup.js";
import { addLines, redrawLines } from "./story.js";
import { sayAloud, tablePage } from "./table.js";

const NOTICE_MS = 5000;
const READING_MS_A_LETTER = 60;

const view = {};
let shown = {};
let noticeTimer;

function pageFor({ screen, board, seatView }) {
  if (!board) return screen ? setUpPage : waitingPage;
  if (seatView) return playerPage;
  return screen ? tablePage : seatsPage;
}

function flash(text = "") {
  const element = fill(document.getElementById("notice"), text);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => fill(element), NOTICE_MS + READING_MS_A_LETTER * text.length);
}

function news({ lines = [], redraw, ...parts }) {
  // One from before the page opened is old news.
  if ("notice" in parts && "notice" in view) flash(parts.notice?.[1]);
  // Whatever was refused in a pause may be tried again once it is over.
  if (parts.board?.paused === false)
    document.querySelectorAll(".problem, .told").forEach((each) => fill(each));
  for (const [part, now] of Object.entries(parts)) {
    view[part] = now?.constructor === Object ? { ...view[part], ...now } : now;
  }
  const make = pageFor(view);
  const key = `${view.seatView?.name} ${view.screen?.links}`;
  if (make !== shown.make || key !== shown.key) {
    closeDialogs();
    shown = { make, key, page: make(view) };
    document.documentElement.className = shown.page.size ?? "";
    fill(document.getElementById("page"), shown.page.element);
  }
  shown.page.update?.(view);
  document.querySelector("dialog[open]")?.update?.();
  if (redraw) redrawLines(redraw);
  addLines(lines);
  if (Object.keys(parts).some((part) => part !== "indicators")) fitAll();
  if (view.screen) keepAwake();
  if (view.screen?.speaks) sayAloud(lines, Boolean(redraw) || view.board?.paused);
}

function status(text) {
  const element = document.getElementById("connection");
  if (element.textContent !== text) element.textContent = text;
}

connect({ news, status });

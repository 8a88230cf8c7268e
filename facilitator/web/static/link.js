// The connection to the table. It comes back by itself after sleep, a lost network or a restart.

import { claim, token } from "./memory.js";

const RETRY_MS = 1000;
const PING_MS = 10_000;
const SILENCE_MS = 8000;
const TYPING_MS = 3000;
const MAX_MESSAGE_BYTES = 64 * 1024;
const OFFLINE = { problem: "Not connected to the table. Try again in a moment, or say it aloud." };
const LOST = {
  problem: "The connection dropped. If your line is not in the story, send it again.",
};

const waiting = new Map();
let socket, watchdog, listener;
let typedAt = -Infinity;

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** Resolves with the reply. Nothing is queued: a late X-card would erase the wrong line. */
export function request(message) {
  if (socket?.readyState !== WebSocket.OPEN) return Promise.resolve(OFFLINE);
  const id = message.id ?? newId();
  if (waiting.has(id)) return waiting.get(id).promise;
  const text = JSON.stringify({ ...message, id }, (_, v) => v?.toWellFormed?.() ?? v);
  if (new Blob([text]).size > MAX_MESSAGE_BYTES) {
    return Promise.resolve({ problem: "That is over 64 KiB. Say it in shorter parts." });
  }
  socket.send(text);
  expectNews();
  const entry = {};
  entry.promise = new Promise((resolve) => (entry.resolve = resolve));
  waiting.set(id, entry);
  return entry.promise;
}

/** Holds off the nudges. */
export function typing() {
  if (performance.now() - typedAt < TYPING_MS) return;
  typedAt = performance.now();
  request({ do: "ping", typing: true });
}

// A socket that died while the phone slept reports nothing, so silence is the only sign.
function expectNews() {
  watchdog ??= setTimeout(drop, SILENCE_MS);
}

function stopExpecting() {
  clearTimeout(watchdog);
  watchdog = undefined;
}

function drop(event) {
  stopExpecting();
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  for (const { resolve } of waiting.values()) resolve(LOST);
  waiting.clear();
  listener.status(event?.reason || "Reconnecting to the table…");
  setTimeout(open, RETRY_MS);
}

function receive(event) {
  stopExpecting();
  const { replies = [], ...news } = JSON.parse(event.data);
  listener.status("");
  listener.news(news);
  for (const reply of replies) {
    waiting.get(reply.id)?.resolve(reply);
    waiting.delete(reply.id);
  }
}

function open() {
  socket = new WebSocket(`ws://${location.host}/live/${token}`);
  socket.onopen = () => request({ do: "hello", claim: claim() });
  socket.onmessage = receive;
  socket.onclose = drop;
  expectNews();
}

export function connect(to) {
  const ping = () => request({ do: "ping" });
  listener = to;
  open();
  setInterval(ping, PING_MS);
  addEventListener("online", ping);
  document.addEventListener("visibilitychange", ping);
}

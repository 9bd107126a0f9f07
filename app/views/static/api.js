// The server, with the token and the user added to every request.

import { $, config, say } from "./dom.js";

export const tripPath = (thread) => `api/trips/${encodeURIComponent(thread)}`;

export function signIn() {
  const dialog = $("#login");
  if (!dialog.open) dialog.showModal();
  return new Promise((resolve) => {
    const keep = () => resolve((localStorage.token = dialog.querySelector("input").value.trim()));
    dialog.addEventListener("submit", keep, { once: true });
    dialog.onclose = () => localStorage.token || dialog.showModal();
  });
}

export async function call(path, { query = {}, headers = {}, ...options } = {}) {
  const address = `${path}?${new URLSearchParams({ user: config.user, ...query })}`;
  for (;;) {
    const token = config.locked && localStorage.token ? { Authorization: `Bearer ${localStorage.token}` } : {};
    const response = await fetch(address, { ...options, headers: { ...headers, ...token } }).catch((error) => {
      throw error.name === "AbortError" ? error : new Error(say("unreachable"));
    });
    if (response.ok) return response;
    if (response.status !== 401) {
      const { detail } = await response.json().catch(() => ({ detail: `${say("unreachable")} (${response.status})` }));
      throw Object.assign(new Error(detail), { status: response.status });
    }
    config.locked = true;
    delete localStorage.token;
    await signIn();
  }
}

export const json = async (path, options) => (await call(path, options)).json();

/** Hands over each trace record of a turn, and gives its result. */
export async function follow(response, onRecord) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  let result;
  for (;;) {
    const { value, done } = await reader.read().catch(() => ({ done: true }));
    if (done && result) return result;
    if (done) throw new Error(say("unreachable"));
    const events = (rest + value).split("\n\n");
    rest = events.pop();
    for (const event of events) {
      const [, kind, data] = event.match(/^event: (\w+)\ndata: (.*)$/s) ?? [];
      if (kind === "trace") onRecord(JSON.parse(data));
      if (kind === "result") result = JSON.parse(data);
    }
  }
}

export async function download(path, query) {
  const response = await call(path, { query });
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

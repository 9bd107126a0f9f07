// The open trip: its turns as they run, and its plan.

import { call, follow, json, tripPath } from "./api.js";
import { Turn, scrollDown } from "./chat.js";
import { $, el, language, money, say, toast } from "./dom.js";
import { showMap } from "./map.js";

const randomId = () => [...crypto.getRandomValues(new Uint8Array(6))].map((n) => n.toString(16).padStart(2, "0")).join("");

export class Trip {
  busy = false;
  #known = 0; // turns on show
  #version = null;
  #since = null; // the version whose differences are marked
  #spoken = null; // the plan's own language
  #stopped = null; // a turn that the next message resumes or abandons
  #leaving = new AbortController();

  /** `page` has `setLanguage` and `showView`. With no thread, the first message starts one. */
  constructor(thread, page) {
    Object.assign(this, { thread, page });
    $("#turns").replaceChildren();
    $("#plan").replaceChildren();
    $("#welcome").hidden = Boolean(thread);
    document.body.classList.remove("planned");
    document.title = "Tripwright";
    this.#setBusy(false);
  }

  leave() {
    this.#leaving.abort();
  }

  get #signal() {
    return this.#leaving.signal;
  }

  #setBusy(busy) {
    const hadFocus = document.activeElement === $(busy ? "#send" : "#stop");
    this.busy = $("#send").hidden = busy;
    $("#stop").hidden = !busy;
    document.body.classList.toggle("busy", busy);
    if (hadFocus) $("#message").focus();
    scrollDown();
  }

  /** Shows what the server has, and joins a turn that is still running. */
  async open() {
    const { unfinished } = await this.#refresh();
    if (unfinished === null) return scrollDown();
    await this.#run(unfinished, () => call(`${tripPath(this.thread)}/events`, { signal: this.#signal }));
  }

  /** Another tab, or the command line, may have gone on with the trip. */
  async catchUp() {
    if (!this.busy && this.#known) await this.#refresh();
  }

  async send(message, edits = [], key = randomId()) {
    if (this.busy) return;
    this.thread ??= randomId();
    history.replaceState(null, "", `#${encodeURIComponent(this.thread)}`);
    const body = { messages: [{ role: "user", content: message }], thread: this.thread, mode: $("#mode").value, edits };
    const headers = { "Content-Type": "application/json", Accept: "text/event-stream", "Idempotency-Key": key };
    const request = () => call("api/chat", { method: "POST", headers, body: JSON.stringify(body), signal: this.#signal });
    await this.#run(message, request, () => this.send(message, edits, key));
  }

  stop() {
    return call(`${tripPath(this.thread)}/stop`, { method: "POST" });
  }

  async #run(message, request, again = () => location.reload()) {
    this.#stopped?.element.remove();
    const turn = new Turn(message);
    const retry = () => this.busy || (turn.element.remove(), again());
    turn.trace.start();
    this.#setBusy(true);
    try {
      const response = await request();
      const result = response.status === 204 ? null : await follow(response, (record) => (turn.trace.add(record), scrollDown()));
      const { turns, unfinished } = await this.#refresh(turn);
      if (!turns.length && unfinished !== null) (this.#stopped = turn).fail(say("stopped"), say("continue"), () => this.send(say("continue")));
      else if (!turns.length && result?.status === "failed") turn.fail(result.reply, say("retry"), retry);
      else if (!turns.length) turn.element.remove();
    } catch (error) {
      if (this.#signal.aborted) return;
      turn.fail(error.message, say("retry"), retry);
      this.page.showView("chat");
    }
    this.#setBusy(false);
  }

  async #refresh(live) {
    const query = { thread: this.thread, after: this.#known };
    const found = await json("page/conversation", { query, signal: this.#signal });
    if (query.after !== this.#known || (this.busy && !live)) return found; // another refresh has it in hand
    const actions = { send: (message) => this.send(message), showPlan: () => this.page.showView("plan") };
    const isFirst = !this.#version;
    // The page takes the language of a new plan, unless one was chosen; and follows when the plan's changes.
    if (live && found.language && found.language !== this.#spoken && !(isFirst && localStorage.chosen)) {
      this.page.setLanguage(found.language);
    }
    this.#spoken = found.language;
    let said;
    for (const exchange of found.turns) {
      // The turn that was watched keeps its trace as the traveller left it.
      const turn = live && exchange === found.turns.at(-1) ? live : new Turn(exchange.message);
      $("#turns").append(turn.element);
      const made = exchange.status === "planned" && found.versions[exchange.version - 1];
      said = turn.answer(exchange, made, actions);
      this.#since = made ? this.#version : this.#since;
      this.#version = exchange.version ?? this.#version;
    }
    // A first plan's trace stays open, and so does a model's reasoning; the rest would bury the conversation.
    const traces = [...document.querySelectorAll(".trace")];
    for (const trace of found.turns.length ? traces : []) {
      trace.open &&= trace === traces.at(-1) && (isFirst || Boolean(trace.querySelector(".tasks, .round-title")));
    }
    this.#known += found.turns.length;
    this.#version = found.version;
    this.versions = found.versions;
    if (found.turns.some((turn) => turn.status === "planned")) {
      await this.showPlan();
      if (isFirst && !found.turns.at(-1).pending) this.page.showView("plan");
    }
    if (live && said) toast(said, { unseen: isFirst || Boolean($("#chat").offsetParent) });
    return found;
  }

  async showPlan() {
    if (!this.#version) return;
    const query = { thread: this.thread, language: language(), ...(this.#since && { since: this.#since }) };
    const html = await (await call("page/plan", { query, signal: this.#signal })).text();
    const focused = document.activeElement.closest("#plan [data-place]");
    const top = $("#plan").scrollTop;
    $("#plan").innerHTML = html; // the server's, with all text escaped
    document.body.classList.add("planned");
    document.title = `${$(".cover h2").textContent} · Tripwright`;
    $("#plan").scrollTop = top;
    if (focused) {
      const same = [...document.querySelectorAll("[data-place]")].find((stop) => stop.dataset.place === focused.dataset.place);
      (same ?? $(".changed") ?? $(`#${focused.id}`) ?? $("#plan")).querySelector("[data-edit]")?.focus({ preventScroll: true });
    } else if (this.#since) $(".changed, .dropped")?.scrollIntoView({ block: "nearest" });
    const option = ({ version: number, message, ...sum }) =>
      el(
        "button",
        { "aria-current": number === this.#version, onclick: () => number === this.#version || this.send(say("restore", { number })) },
        el("b", {}, `${say("version", { number })} · ${money(sum)}`),
        el("small", {}, message),
      );
    $("#versions div").replaceChildren(...this.versions.map(option).reverse());
    $("#versions summary").textContent = `${say("version", { number: this.#version })} ▾`;
    $("#undo").disabled = this.#version === 1;
    this.page.setLanguage(language());
    showMap($(".plan"));
  }
}

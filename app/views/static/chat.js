// The conversation.

import { $, day, el, icon, language, money, say } from "./dom.js";
import { Trace } from "./trace.js";

export const scrollDown = () => $("#scroller").scrollTo(0, $("#scroller").scrollHeight);

export function choices(options, send) {
  return options.map(([label, message = label], n) => el("button", { class: `c${n + 1}`, onclick: () => send(message) }, label));
}

/** A message, and room for what comes of it. */
export class Turn {
  trace = new Trace();

  constructor(message) {
    this.element = el("li", {}, el("p", { class: "said" }, message), this.trace.element);
    $("#turns").append(this.element);
    $("#welcome").hidden = true;
  }

  /** `made` is the summary of the version that the turn led to. */
  answer({ message, status, html, pending, trace }, made, { send, showPlan }) {
    this.element.firstChild.textContent = message; // "continue" stands for the message that it resumed
    for (const record of trace) this.trace.add(record);
    this.trace.finish();
    const reply = el("div", { class: `reply ${status}` });
    reply.innerHTML = html; // the server's, with all text escaped
    for (const link of reply.querySelectorAll("a")) Object.assign(link, { target: "_blank", rel: "noreferrer" });
    if (made) {
      const facts = [say("version", { number: made.version }), day(made.start_date), money(made)].join(" · ");
      const label = el("span", {}, el("b", {}, made.title), el("small", {}, facts));
      reply.append(el("button", { class: "made", title: say("see_plan"), onclick: showPlan }, icon("map"), label));
    }
    this.element.append(reply, el("div", { class: "choices" }, ...choices(answers(pending), send)));
    return [...reply.querySelectorAll("li, p")].map((line) => line.textContent).join("\n") || say("planned");
  }

  fail(reason, label, onclick) {
    this.trace.finish();
    const again = el("div", { class: "choices again" }, el("button", { onclick }, label));
    this.element.append(el("div", { class: "reply failed", role: "alert" }, reason), again);
    scrollDown();
  }
}

function answers(pending) {
  if (pending?.kind === "approval") return [[say("yes")], [say("no")]];
  if (pending?.kind === "confirmation") return pending.options.map((option) => [option]);
  const name = (named) => named[`name_${language()}`] ?? named.name;
  const cities = pending?.options ?? [];
  const namesakes = new Set(cities.map((city) => city.name)).size < cities.length;
  return cities.map((city) => (namesakes && city.region ? [`${name(city)}, ${name(city.region)}`] : [name(city)]));
}

// Work on one stop: pin, drop, swap, move, and how long to stay.

import { makeDraggable } from "./dragging.js";
import { $, all, el, money, nameOf, language, onClick, say } from "./dom.js";
import { definePart, openForm, setOptions } from "./forms.js";
import { trip } from "./trip.js";

const PARTS = { any: [null, null], morning: [null, "11:30"], afternoon: ["12:00", "17:00"], evening: ["17:30", null] };
const LEEWAY = 75; // minutes, for the way there and for a meal that comes between
const AFTER_A_MEAL = 50; // for the way alone, or a short stop would slip in

const days = new WeakMap(); // on which each stop was drawn

const edit = (action, place, fields = {}) => ({ act: "edit", action, place, ...fields });
const minuteOf = (clock) => 60 * clock.slice(0, 2) + +clock.slice(3, 5);
const clockOf = (minute) => new Date(60_000 * Math.min(Math.max(minute, 0), 1439)).toISOString().slice(11, 16);
export const dayOptions = () => all(".day").map((day) => [day.dataset.day, day.querySelector("h3").textContent]);

onClick("[data-edit]", (button) => {
  const { place, name, minutes } = button.closest("[data-place]").dataset;
  const action = button.dataset.edit;
  if (action === "swap") offerAlternatives(place, name);
  else if (action === "place") openForm("move", { place, name, minutes, day: button.closest(".day").dataset.day }, name);
  else trip.act(say(`edit_${action}`, { name }), [edit(action, place)]);
});

async function offerAlternatives(place, name) {
  const result = await trip.act(say("alternatives", { name }), [edit("alternatives", place)], { quietly: true });
  if (!result || result.status === "failed") return;
  const option = ({ place: other, start, more_cost, more_travel }) => {
    const facts = [
      start.slice(11, 16),
      money({ total: more_cost, currency: result.itinerary.currency }, "always"),
      say("detour", { minutes: more_travel.toLocaleString("en", { signDisplay: "always" }) }),
    ];
    const acts = JSON.stringify([edit("swap", place, { to: other.id })]);
    const label = say("said_swap", { name, other: nameOf(other) });
    const about = el("small", {}, other[`note_${language()}`] ?? "");
    return el("li", {}, el("button", { "data-acts": acts, "data-said": label }, el("b", {}, nameOf(other)), el("span", {}, facts.join(" · ")), about));
  };
  $("#swap-title").textContent = say("alternatives", { name });
  $("#swap ul").replaceChildren(...(result.alternatives.length ? result.alternatives.map(option) : [el("li", {}, say("no_alternatives"))]));
  $("#swap").showModal();
}

definePart("move", {
  fill(fields) {
    setOptions(fields.day, dayOptions());
    setOptions(fields.when, Object.keys(PARTS).map((part) => [part, say(`when_${part}`)]));
  },
  read({ day, minutes, when, at }, _, { place, name, ...was }) {
    const [earliest, latest] = at ? [clockOf(minuteOf(at) - 10), clockOf(minuteOf(at) + 15)] : PARTS[when];
    const changes = [];
    if (minutes !== was.minutes) changes.push([say("said_stay", { name, minutes }), edit("resize", place, { by: minutes - was.minutes })]);
    if (day !== was.day || earliest || latest) {
      const said = [say("said_move", { name, number: day }), at || (when !== "any" && say(`when_${when}`))];
      changes.push([said.filter(Boolean).join(", "), edit("move", place, { day: +day, earliest, latest })]);
    }
    return { said: changes.map(([said]) => said).join(" · "), acts: changes.map(([, act]) => act) };
  },
});

/** A stop is to start soon after the one that it now follows, or else in the place of the first. */
async function dropped(stop) {
  const stops = all("[data-start]:not(.stay, .free)", stop.parentNode);
  const [before, after] = [-1, 1].map((step) => stops[stops.indexOf(stop) + step]);
  const time = (each, end) => minuteOf(each.dataset[end].slice(11));
  const earliest = before ? time(before, "end") : null;
  const latest = Math.max(before ? earliest + (before.matches(".lunch, .dinner") ? AFTER_A_MEAL : LEEWAY) : 0, after ? time(after, "start") + 15 : 1439);
  const [{ place, name }, day] = [stop.dataset, +stop.closest(".day").dataset.day];
  const act = edit("move", place, { day, earliest: before ? clockOf(earliest) : null, latest: clockOf(latest) });
  stop.querySelector(".handle").focus({ preventScroll: true });
  return (await trip.act(say(days.get(stop) === day ? "said_reorder" : "said_move", { name, number: day }), [act]))?.status === "planned";
}

addEventListener("plan", () => {
  for (const stop of all(".day .stop")) days.set(stop, +stop.closest(".day").dataset.day);
  makeDraggable(all(".timeline"), ".stop", dropped);
});

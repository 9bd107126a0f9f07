// Wires the page's controls to the open trip.

import { call, download, json, signIn, tripPath } from "./api.js";
import { choices, scrollDown } from "./chat.js";
import { $, config, day, el, icon, language, money, say, toast, translate, words } from "./dom.js";
import { Trip } from "./trip.js";

let trip;

function setLanguage(to) {
  const planned = document.body.classList.contains("planned");
  $("#message").dataset.hint = planned ? "hint_change" : "hint";
  translate(to);
  const send = (message) => trip.send(message);
  $("#examples").replaceChildren(...choices(words().examples.map((each) => [each]), send));
  $("#suggestions").replaceChildren(...choices(planned ? words().suggestions.map((each) => [each]) : [], send));
  const chosen = config.modes[localStorage.mode] ? localStorage.mode : config.mode;
  const option = ([mode, usable]) => {
    const name = say(`mode_${mode}`);
    return Object.assign(new Option(usable ? name : say("needs_model", { mode: name }), mode), { disabled: !usable });
  };
  $("#mode").replaceChildren(...Object.entries(config.modes).map(option));
  $("#mode").value = chosen;
}

function showView(view) {
  document.body.dataset.view = view;
  $("#toast").replaceChildren();
  for (const tab of $("#views").children) tab.setAttribute("aria-current", tab.dataset.view === view);
  scrollDown();
}

async function open() {
  trip?.leave();
  trip = new Trip(decodeURIComponent(location.hash.slice(1)) || null, { setLanguage, showView });
  $("#trips").close();
  setLanguage(language());
  showView("chat");
  if (!trip.thread) return $("#message").focus();
  await trip.open().catch((error) => {
    if (error.status === 404) location.replace("#");
    throw error;
  });
}

async function listTrips() {
  const row = (each) => {
    const remove = async () => {
      if (!confirm(say("delete_sure", { name: each.title }))) return;
      await call(tripPath(each.thread), { method: "DELETE" });
      if (each.thread === trip.thread) location.replace("#");
      else await listTrips();
    };
    const link = { href: `#${encodeURIComponent(each.thread)}`, "aria-current": each.thread === trip.thread, onclick: () => $("#trips").close() };
    return el(
      "li",
      {},
      el("a", link, el("b", {}, each.title), el("small", {}, `${day(each.start_date)} · ${money(each)}`)),
      el("button", { class: "quiet", "aria-label": say("delete", { name: each.title }), onclick: remove }, icon("drop")),
    );
  };
  const rows = (await json("api/trips")).map(row);
  $("#trips ul").replaceChildren(...(rows.length ? rows : [el("li", {}, say("no_trips"))]));
  if (!$("#trips").open) $("#trips").showModal();
}

$("#composer").onsubmit = (event) => {
  event.preventDefault();
  const message = $("#message").value.trim();
  const count = [...message].length;
  if (count > config.longest) return toast(say("too_long", { most: config.longest, count }));
  if (!message || trip.busy) return;
  $("#message").value = sessionStorage.draft = "";
  trip.send(message);
};
$("#message").onkeydown = (event) => {
  // Safari ends the composition before it sends the Enter that chose the character, and marks that with 229.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  $("#composer").requestSubmit();
};
$("#message").oninput = () => (sessionStorage.draft = $("#message").value);
$("#mode").onchange = () => (localStorage.mode = $("#mode").value);
$("#stop").onclick = () => trip.stop();
$("#undo").onclick = () => trip.send(say("undo"));
$("#plan").onclick = ({ target }) => {
  const action = target.closest("[data-edit]")?.dataset.edit;
  if (!action) return;
  const { place, name } = target.closest("[data-place]").dataset;
  trip.send(say(`edit_${action}`, { name }), [{ action, place }]);
};
$("#exports div").onclick = ({ target }) => {
  const format = target.closest("[data-format]")?.dataset.format;
  if (format) download(`${tripPath(trip.thread)}/export.${format}`, { language: language() });
};
$("#views").onclick = ({ target }) => showView(target.closest("[data-view]").dataset.view);
$("#open-trips").onclick = listTrips;
$("#trips").onclick = ({ clientX, target }) => {
  if (target === $("#trips") && clientX > target.offsetWidth) target.close();
};
$("#new").onclick = () => (location.hash = "");
$("#language").onclick = () => {
  localStorage.chosen = true;
  setLanguage(language() === "zh" ? "en" : "zh");
  trip.showPlan();
};

const dark = matchMedia("(prefers-color-scheme: dark)");
const paint = () => (document.documentElement.dataset.theme = localStorage.theme ?? (dark.matches ? "dark" : "light"));
dark.onchange = paint;
$("#theme").onclick = () => {
  localStorage.theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  paint();
};

for (const menu of document.querySelectorAll(".menu")) {
  const close = () => {
    if (menu.open && menu.contains(document.activeElement)) menu.firstElementChild.focus();
    menu.open = false;
  };
  addEventListener("click", ({ target }) => menu.firstElementChild.contains(target) || close());
  addEventListener("keydown", ({ key }) => key === "Escape" && close());
}
addEventListener("focus", () => trip?.catchUp().catch(() => {})); // the next message will tell of any trouble
addEventListener("hashchange", open);
addEventListener("unhandledrejection", (event) => {
  if (event.reason.name === "AbortError") event.preventDefault(); // the trip was left
  else toast(event.reason.message);
});

paint();
setLanguage(config.words[localStorage.language] ? localStorage.language : navigator.language.startsWith("zh") ? "zh" : "en");
$("#message").value = sessionStorage.draft ?? "";
(config.locked && !localStorage.token ? signIn() : Promise.resolve()).then(open);

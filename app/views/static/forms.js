// The one dialog that every form opens in. A part of it fills its fields, and reads them into acts.

import { $, all, config, el, language, onClick, say, toast } from "./dom.js";
import { trip } from "./trip.js";

const dialog = $("#editor");
const form = dialog.firstElementChild;
const parts = {};
const groups = {};
let cities = [];

/** `fill(fields, request, given)` sets the fields; `read(values, request, given)` gives `{ said, acts }`. */
export const definePart = (name, part) => (parts[name] = part);
/** Several parts under one title. Only those that were changed are sent, by `send(read)`. */
export const defineGroup = (name, group) => (groups[name] = group);
/** What a part's `read` gives: its acts, and the words that stand for them in the chat. */
export const told = (part, values, acts) => ({ said: say("said", { what: say(`form_${part}`), value: values.filter(Boolean).join(", ") || say("unset") }), acts });

const partOf = (name) => form.querySelector(`fieldset[name="${name}"]`);
export const setOptions = (select, options) => select.replaceChildren(...options.map(([value, label]) => new Option(label, value)));
export const labelOf = (kind, key) => config.choices[kind][key]?.[language()] ?? key;
export const listed = (text) => text.split(/[,，、;；]/).map((each) => each.trim()).filter(Boolean);
export const isGuided = (name) => cities.some((labels) => Object.values(labels).includes(name));
export const offerCities = (guided) => (cities = guided);

export function offerCurrencies(select, request, ...more) {
  const own = [request.budget?.currency, request.allowance?.currency, ...request.destinations.map((city) => city.currency)];
  const usual = language() === "zh" ? ["CNY", "USD", "EUR"] : ["USD", "EUR", "GBP", "CNY"];
  setOptions(select, [...new Set([...own, ...more, request.origin?.currency, ...usual, "JPY", "AUD", "CAD", "HKD", "SGD"].filter(Boolean))].map((code) => [code, code]));
}

/** By name. Boxes that share a name give a list, and one on its own gives true or false. */
function valuesOf(name) {
  const values = {};
  for (const field of partOf(name).elements) {
    if (field.closest(".pills, .ages")) (values[field.name] ??= []).push(...(field.checked || field.type === "number" ? [field.value] : []));
    else values[field.name] = field.type === "checkbox" ? field.checked : field.value.trim();
  }
  return values;
}

async function offerNames() {
  const offer = (kind, names) => $(`#names-${kind}`).replaceChildren(...names.map((name) => el("option", { value: name })));
  offer("city", cities.map((labels) => labels[language()]));
  if (!$(".plan") || !form.querySelector("fieldset:enabled [list]:not([list=names-city])")) return;
  const names = await (await trip.ask("page/names")).json();
  for (const [kind, some] of Object.entries({ ...names, area: [...names.area, ...names.sight] })) offer(kind, some);
}

export function openForm(name, given = {}, title = say(`form_${name}`)) {
  const [names, request, opened] = [groups[name]?.parts ?? [name], trip.request, trip];
  form.reset();
  for (const part of all("fieldset", form)) part.disabled = part.hidden = !names.includes(part.name);
  for (const each of names) {
    const fields = partOf(each).elements;
    parts[each].fill(fields, request, given);
    for (const [field, value] of Object.entries(given)) if (fields[field]) fields[field].value = value;
  }
  const before = names.map((each) => JSON.stringify(valuesOf(each)));
  form.classList.toggle("several", names.length > 1);
  $("#editor-title").textContent = title;
  const show = (problem) => {
    form.querySelector(".problem").textContent = problem;
    dialog.showModal();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    for (const field of all("input:required:enabled", form)) field.value = field.value.trim();
    if (!form.reportValidity()) return;
    if (trip.busy) return void (form.querySelector(".problem").textContent = say("busy"));
    const changed = names.filter((each, n) => !groups[name] || JSON.stringify(valuesOf(each)) !== before[n]);
    const read = changed.map((each) => parts[each].read(valuesOf(each), request, given));
    dialog.close();
    const [said, acts] = [read.map((each) => each.said).join(" · "), read.flatMap((each) => each.acts)];
    const result = await (groups[name]?.send ?? send)(said, acts, read);
    // What was refused comes back with the reason, so that nothing has to be typed again.
    const isRefused = result?.status === "failed" || (result?.status === "infeasible" && result.version);
    if (isRefused && trip === opened && !dialog.open) show(result.reply);
  };
  show("");
  offerNames().catch((error) => error.status && toast(error.message)); // without them, names are typed
}

const send = (said, acts) => acts.length && trip.act(said, acts);

onClick("[data-form]", ({ dataset }) => openForm(dataset.form, JSON.parse(dataset.fields ?? "{}")));

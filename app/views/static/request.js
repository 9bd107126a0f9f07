// The controls for the request: where, when, who, the budget, and the rest.

import { $, all, config, day, el, money, nameOf, say } from "./dom.js";
import { defineGroup, definePart, isGuided, labelOf, listed, offerCurrencies, told } from "./forms.js";
import { trip } from "./trip.js";

const set = (fields) => ({ act: "set", ...fields });

/** The acts that turn one list of wishes into another. */
function wishes(kind, field, before = [], after = []) {
  const act = (act) => (value) => ({ act, wish: { kind, [field]: value } });
  return [...before.filter((each) => !after.includes(each)).map(act("unwish")), ...after.filter((each) => !before.includes(each)).map(act("wish"))];
}

function pills(name, kind, chosen = [], type = "checkbox") {
  const pill = (value) => el("label", {}, Object.assign(el("input", { type, name, value }), { checked: chosen.includes(value) }), labelOf(kind, value));
  $(`.pills[data-of="${name}"]`).replaceChildren(...[...new Set([...Object.keys(config.choices[kind]), ...chosen])].map(pill));
}

function ages(count, known) {
  const box = $(`.ages[data-of="${count.name}"]`);
  const field = (_, n) => {
    const input = el("input", { type: "number", name: `${count.name}_ages`, min: 0, max: count.name === "children" ? 17 : 120 });
    input.value = known[n] ?? "";
    return el("label", {}, el("span", {}, say(`in_${count.name}_age`, { number: n + 1 })), input);
  };
  box.replaceChildren(...Array.from({ length: Math.min(count.value, 20) }, field));
  count.oninput = () => ages(count, all("input", box).map((input) => input.value));
}

definePart("destinations", {
  fill(fields, { destinations, origin, driving }) {
    fields.to.value = destinations.map(nameOf).join(", ");
    fields.from.value = origin ? nameOf(origin) : "";
    fields.driving.checked = driving;
  },
  read({ to, from, driving }, request) {
    const city = (name) => [...request.destinations, request.origin].find((each) => each && nameOf(each) === name) ?? name;
    const cities = listed(to).map(city);
    // A country, a region or a name that several towns have needs the reader, which can also ask.
    const words = cities.length === 1 && cities[0] === to && !isGuided(to) ? to : null;
    const fields = { destinations: cities.length && !words ? cities : null, origin: from ? city(from) : null, driving };
    return { ...told("destinations", [[from, to].filter(Boolean).join(" → "), driving && say("in_driving")], [set(fields)]), words };
  },
});

definePart("dates", {
  fill(fields, request) {
    const isKnown = (name) => request.destinations.length || !request.assumed.includes(name);
    fields.start.value = (isKnown("start_date") && request.start_date) || "";
    fields.days.value = (isKnown("days") && request.days) || "";
  },
  read: ({ start, days }) =>
    told("dates", [start && day(start), days && say("said", { what: say("in_days"), value: days })], [set({ start_date: start || null, days: +days || null })]),
});

definePart("party", {
  fill(fields, { party, travellers = 1 }) {
    fields.adults.value = party?.adults ?? travellers;
    for (const who of ["children", "elders"]) {
      fields[who].value = party?.[who].length ?? 0;
      ages(fields[who], party?.[who] ?? []);
    }
  },
  read(values) {
    const aged = (who) => (values[`${who}_ages`] ?? []).map((age) => (age === "" ? null : +age));
    const years = (who) => (aged(who).some((age) => age !== null) ? ` (${aged(who).map((age) => age ?? "?").join(", ")})` : "");
    const counts = ["adults", "children", "elders"].map((who) => +values[who] && `${say(`in_${who}`)} ${values[who]}${years(who)}`);
    return told("party", counts, [set({ party: { adults: +values.adults, children: aged("children"), elders: aged("elders") } })]);
  },
});

definePart("budget", {
  fill(fields, request) {
    const said = request.allowance ?? request.budget;
    offerCurrencies(fields.currency, request);
    fields.amount.value = said?.amount ?? "";
    for (const name of ["per_person", "per_day"]) fields[name].checked = said?.[name];
    fields.journeys_extra.checked = request.journeys_extra;
  },
  read({ amount, currency, per_person, per_day, journeys_extra }) {
    if (!amount) return told("budget", [], [{ act: "unset", field: "budget" }]);
    const said = [money({ total: +amount, currency }), per_person && say("in_per_person"), per_day && say("in_per_day")];
    return told("budget", said, [set({ allowance: { amount: +amount, currency, per_person, per_day }, journeys_extra })]);
  },
});

definePart("pace", {
  fill: (_, { pace }) => pills("pace", "pace", [pace ?? "normal"], "radio"),
  read: ({ pace: [pace] }) => told("pace", [labelOf("pace", pace)], [{ act: "wish", wish: { kind: "pace", pace } }]),
});

definePart("diet", {
  fill(fields, { diet, allergies = [] }) {
    pills("diet", "diet", diet);
    fields.allergies.value = allergies.join(", ");
  },
  read({ diet, allergies }, request) {
    const acts = [...wishes("diet", "diet", request.diet, diet), ...wishes("allergy", "food", request.allergies, listed(allergies))];
    return told("diet", [...diet.map((each) => labelOf("diet", each)), allergies], acts);
  },
});

definePart("tastes", {
  fill(_, request) {
    for (const name of ["interests", "avoid"]) pills(name, "topic", request[name]);
  },
  read({ interests, avoid }, request) {
    const said = [...interests.map((each) => `+${labelOf("topic", each)}`), ...avoid.map((each) => `−${labelOf("topic", each)}`)];
    return told("tastes", said, [...wishes("interest", "topic", request.interests, interests), ...wishes("avoid", "topic", request.avoid, avoid)]);
  },
});

definePart("near", {
  fill() {},
  read: ({ place }) => told("near", [place], [{ act: "wish", wish: { kind: "stay_near", place } }]),
});

// Nothing is both liked and avoided.
$("#editor [name=tastes]").onchange = ({ target }) => {
  for (const other of all("#editor [name=tastes] input")) if (other !== target && other.value === target.value) other.checked = false;
};

async function send(said, acts, read) {
  const words = read.find((each) => each.words)?.words;
  const hasNowhere = !words && !trip.request.destinations.length && !acts.some((act) => act.destinations);
  const sent = [...acts, ...(hasNowhere ? [{ act: "suggest" }] : [])];
  const result = sent.length ? await trip.act(said || say("surprise"), sent, { quietly: Boolean(words) }) : null;
  return words && result?.status !== "failed" ? trip.send(words) : result;
}

defineGroup("destinations", { parts: ["destinations"], send });
defineGroup("request", { parts: ["destinations", "dates", "party", "budget", "pace", "diet", "tastes"], send });

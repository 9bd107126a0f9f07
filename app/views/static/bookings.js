// Forms for the traveller's own things: bookings, notes, maybes and money spent.

import { all, config, day, money, nameOf, say } from "./dom.js";
import { definePart, labelOf, offerCurrencies, setOptions, told } from "./forms.js";

function fill(fields, request) {
  const dates = all(".day").map((each) => each.dataset.date);
  if (fields.currency) offerCurrencies(fields.currency, { ...request, budget: null, allowance: null }, request.budget?.currency);
  if (fields.date) fields.date.value = dates[0];
  if (fields.nights) fields.nights.value = Math.max(1, dates.length - 1);
  if (!fields.vehicle) return;
  setOptions(fields.vehicle, Object.keys(config.choices.vehicle).map((key) => [key, labelOf("vehicle", key)]));
  setOptions(fields.to, [...new Map(request.destinations.map((city) => [city.name, nameOf(city)])), ["", say("in_home")]]);
}

for (const kind of ["hotel", "ticket", "table", "journey", "event"]) {
  definePart(kind, {
    fill,
    read({ amount, currency, ...values }) {
      const given = Object.fromEntries(Object.entries(values).filter(([, value]) => value));
      const wish = { kind, ...given, ...(amount && { paid: { amount: +amount, currency } }) };
      const name = values.name ?? values.place ?? (values.code || labelOf("vehicle", values.vehicle));
      return told(kind, [name, day(values.date), values.at ?? values.departs], [{ act: "wish", wish }]);
    },
  });
}

for (const act of ["note", "maybe"]) definePart(act, { fill, read: ({ text }) => told(act, [text], [{ act, text }]) });

definePart("spent", {
  fill,
  read: ({ amount, currency, what }) => told("spent", [money({ total: +amount, currency, exact: true }), what], [{ act: "spend", amount: +amount, currency, what }]),
});

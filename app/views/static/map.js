// The map, tied to the timeline. The sketch shows until a tile has really loaded.

import { $, config, el, icon } from "./dom.js";

let loading;
let map;
let isKept = innerWidth >= 700;

function leaflet() {
  const load = (element) =>
    new Promise((onload, onerror) => document.head.append(Object.assign(element, { onload, onerror })));
  const { script, style } = config.map;
  return (loading ??= Promise.all([
    load(el("link", { rel: "stylesheet", href: style.url, integrity: style.integrity, crossorigin: "" })),
    load(el("script", { src: script.url, integrity: script.integrity, crossorigin: "" })),
  ]).then(() => window.L, () => null));
}

function light(stop) {
  for (const each of document.querySelectorAll(".lit")) each.classList.remove("lit");
  if (stop) for (const each of document.querySelectorAll(`#${stop}, [data-stop="${stop}"]`)) each.classList.add("lit");
}

function goTo(stop) {
  light(stop);
  document.getElementById(stop)?.scrollIntoView({ block: "start" });
}

export async function showMap(plan) {
  const panel = plan.querySelector(".map");
  const points = JSON.parse(panel.dataset.points);
  const isBeside = () => getComputedStyle(panel).position === "sticky";
  let shown = 0;
  let draw = () => {};

  function keep(kept) {
    panel.classList.toggle("kept", (isKept = kept));
    panel.querySelector(".keep").setAttribute("aria-pressed", kept);
  }
  keep(isKept);

  function show(day) {
    if (day === shown) return;
    shown = day;
    for (const tab of panel.querySelectorAll("[data-show]")) tab.setAttribute("aria-pressed", +tab.dataset.show === day);
    for (const sketch of panel.querySelectorAll("[data-sketch]")) sketch.hidden = +sketch.dataset.sketch !== day;
    const tab = panel.querySelector(`[data-show="${day}"]`);
    tab.parentNode.scrollLeft = tab.offsetLeft - tab.parentNode.clientWidth / 2;
    draw();
  }

  plan.addEventListener("click", ({ target }) => {
    const [tab, mark, locate] = ["[data-show]", "[data-sketch] [data-stop]", "[data-locate]"].map((each) => target.closest(each));
    if (target.closest(".keep")) keep(!isKept);
    if (tab) ($(`#day-${tab.dataset.show}`) ?? plan).scrollIntoView();
    if (tab) show(+tab.dataset.show);
    if (mark) goTo(mark.dataset.stop);
    if (locate) {
      show(+locate.closest(".day").dataset.day);
      light(locate.closest(".stop").id);
      if (!isBeside()) keep(true);
      locate.closest(".stop").scrollIntoView({ block: "nearest" });
    }
  });
  for (const event of ["mouseover", "focusin"]) {
    plan.querySelector(".body").addEventListener(event, ({ target }) => isBeside() && light(target.closest("[data-place]")?.id));
  }

  // The map follows the day that is being read: the last that begins above what the map leaves free.
  const days = [...plan.querySelectorAll(".day")];
  $("#plan").onscroll = () => {
    const cover = panel.querySelector(isKept && !isBeside() ? ".canvas" : ".tabs").getBoundingClientRect().bottom;
    show($("#plan").scrollTop ? days.findLastIndex((day) => day.getBoundingClientRect().top < cover + 40) + 1 : 0);
  };
  $("#plan").onscroll();

  const L = config.map && points.length && (await leaflet());
  if (!L || !plan.isConnected) return;
  const tiles = panel.querySelector(".canvas").appendChild(el("div", { class: "tiles" }));
  map?.remove();
  const ours = (map = L.map(tiles, { zoomAnimation: false, fadeAnimation: false, zoomSnap: 0.5, scrollWheelZoom: isBeside() }));
  const layer = L.layerGroup().addTo(ours);
  const attribution = el("span", {}, config.map.credit).outerHTML;
  L.tileLayer(config.map.tiles, { attribution, maxZoom: 19 }).once("tileload", () => tiles.classList.add("loaded")).addTo(ours);
  ours.attributionControl.setPrefix(false);
  draw = () => {
    const some = points.filter((point) => (shown ? point.day === shown : point.number));
    if (map !== ours || !tiles.clientWidth) return;
    layer.clearLayers();
    if (!some.length) return;
    ours.invalidateSize().fitBounds(some.map(({ lat, lon }) => [lat, lon]), { padding: [44, 44], maxZoom: 16, animate: false });
    for (const day of new Set(some.map((point) => point.day))) {
      const way = some.filter((point) => point.day === day);
      L.polyline(way, { className: `way c${way[0].colour}`, interactive: false }).addTo(layer);
    }
    for (const point of some) pin(L, point).addTo(layer).getElement().dataset.stop = point.stop ?? "";
  };
  new ResizeObserver(() => draw()).observe(tiles);
}

function pin(L, { lat, lon, name, kind, number, colour, stop }) {
  const html = el("span", {}, number ? String(number) : icon(kind === "food" ? "food" : "stay"));
  const size = number ? 28 : 22;
  const mark = L.divIcon({ html, className: `pin c${colour} ${number ? "" : "minor"}`, iconSize: [size, size] });
  // The timeline has a button for each stop, so these stay out of the keyboard's way.
  return L.marker([lat, lon], { icon: mark, keyboard: false, zIndexOffset: number ? 100 : 0 })
    .bindTooltip(el("span", {}, name))
    .on("click", () => goTo(stop));
}

// The Leaflet map: tiles, credits, controls, and where it looks.

import { el, iconButton, link } from "./dom.js";
import { locate } from "./position.js";
import { openPlace, state, update, watch } from "./state.js";
import { say } from "./words.js";

const DISTRICT_ZOOM = 13;
const STREET_ZOOM = 15;
// Tile servers and proxies see where the map is centred, so that is only ever near the diner.
const BLUR_DEGREES = 0.004;
const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;

let detour = null;

export const map = L.map("map", {
  minZoom: 2,
  maxZoom: 20,
  zoomControl: false,
  attributionControl: false,
  trackResize: false,
  worldCopyJump: true,
  zoomAnimation: !calm,
  fadeAnimation: !calm,
  inertia: !calm,
});

/** The same point in the copy of the world that is on screen, which differs across the date line. */
export function inView([lat, lon]) {
  return L.latLng(lat, lon + 360 * Math.round((map.getCenter().lng - lon) / 360));
}

const corners = ([south, west, north, east]) =>
  L.latLngBounds([south, west], [north, east < west ? east + 360 : east]);

export const showBounds = (bounds, maxZoom) => map.fitBounds(corners(bounds), { maxZoom, padding: [20, 20] });

/** The whole area if it fits at a useful zoom, or else the part around its best place. */
export function showArea({ bounds, position }) {
  const box = corners(bounds);
  const fitting = map.getBoundsZoom(box, false, L.point(40, 40));
  if (fitting >= DISTRICT_ZOOM) showBounds(bounds, STREET_ZOOM + 1);
  else
    map
      .setView(position, DISTRICT_ZOOM, { animate: false })
      .panInsideBounds(box.pad(0.06), { animate: false });
}

/** Opens a place that may be far out of view. */
export function visit({ key, position }) {
  if (position) map.setView(position, Math.max(map.getZoom(), STREET_ZOOM), { animate: false });
  openPlace(key);
}

/** Moves no further than it must to show a point. `comeBack` undoes that, unless the map has moved since. */
export function reveal(position) {
  map.invalidateSize();
  const from = detour && map.getCenter().equals(detour.to) ? detour.from : map.getCenter();
  map.panInside(inView(position), { padding: [70, 56], animate: false });
  detour = { from, to: map.getCenter() };
}

export function comeBack() {
  if (detour && map.getCenter().equals(detour.to)) map.panTo(detour.from, { animate: false });
  detour = null;
  map.invalidateSize();
}

function showDiner() {
  const blurred = state.position.map((degrees) => Math.round(degrees / BLUR_DEGREES) * BLUR_DEGREES);
  map.setView(blurred, STREET_ZOOM);
}

function report() {
  const { lat, lng } = map.getCenter().wrap();
  const box = map.getBounds();
  const bounds = [Math.max(box.getSouth(), -90), box.getWest(), Math.min(box.getNorth(), 90), box.getEast()];
  update({
    view: { lat, lon: lng, zoom: map.getZoom() },
    bounds: bounds.map((edge) => edge.toFixed(6)).join(),
  });
}

function addControl(position, node) {
  L.DomEvent.disableClickPropagation(node);
  Object.assign(L.control({ position }), { onAdd: () => node }).addTo(map);
}

function credits(tiles, dataCredit) {
  const credit = (text) =>
    text.includes("OpenStreetMap")
      ? link("a", "https://www.openstreetmap.org/copyright", text)
      : el("span", {}, text);
  const texts = new Set([tiles?.credit, dataCredit].filter(Boolean));
  return el("div.credits", {}, link("a", "https://leafletjs.com", "Leaflet"), [...texts].map(credit));
}

function followDiner() {
  const icon = L.divIcon({ className: "diner", iconSize: [16, 16] });
  const marker = L.marker([0, 0], { icon, interactive: false, keyboard: false, zIndexOffset: 500 });
  const mark = () => marker.setLatLng(state.position).addTo(map);
  if (state.position) mark();
  watch(["position"], () => {
    mark();
    showDiner();
  });
}

/** Opens on the first there is of: the linked place, the linked view, the diner, the busiest area. */
export function startMap({ tiles, credit, busiest }, place) {
  const container = map.getContainer();
  container.setAttribute("aria-label", say("map"));
  if (tiles) L.tileLayer(tiles.url, { maxNativeZoom: 19, maxZoom: 20 }).addTo(map);
  addControl("bottomright", credits(tiles, credit));
  addControl(
    "topright",
    el(
      "div.controls",
      {},
      iconButton("locate", say("position"), locate),
      iconButton("plus", say("zoom.in"), () => map.zoomIn()),
      iconButton("minus", say("zoom.out"), () => map.zoomOut()),
    ),
  );
  L.control.scale({ metric: state.units !== "miles", imperial: state.units === "miles" }).addTo(map);

  map.invalidateSize().on("moveend", report);
  if (place?.position) map.setView(place.position, STREET_ZOOM + 1);
  else if (state.view) map.setView([state.view.lat, state.view.lon], state.view.zoom);
  else if (state.position) showDiner();
  else if (busiest) showArea(busiest);
  else map.fitWorld();
  followDiner();
  new ResizeObserver(() => map.invalidateSize({ debounceMoveend: true })).observe(container);
}

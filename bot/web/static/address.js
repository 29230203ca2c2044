// Keeps the state in the page's address, so that the address can be shared at any moment.

import { LIST_STEP, some, state, update, watch } from "./state.js";
import { inTelegram, launch } from "./telegram.js";

const KEY = /^[\w-]{1,32}$/;
const SHARED = {
  dish: /^\S.{0,199}$/u,
  sort: /^(mentioned|gems)$/,
  open_now: /^1$/,
  meal: /^(breakfast|lunch|afternoon|dinner|late_night)$/,
  cuisine: /^[\w-]{1,16}$/,
  price: /^[1-4]$/,
  vegetarian: /^1$/,
  place: KEY,
  item: KEY,
  landscape: /^1$/,
};
const PERSONAL = { lang: /^[a-z]{2,3}([-_]\w{2,8})*$/i, units: /^(miles|metres)$/ };
const STEPS = Object.keys(LIST_STEP);

// A view this near the diner is written as a grid cell about 5 km wide, at a zoom that shows the cell.
const NEAR_M = 10_000;
const GRID_DEGREES = 0.05;
const GRID_ZOOM = 12;

/** The numbers in "lat,lon,…", or null if that is not what it holds. */
function coordinates(text, count) {
  const numbers = (text ?? "").split(",").map(parseFloat);
  const valid = numbers.length === count && numbers.every(Number.isFinite);
  return valid && Math.abs(numbers[0]) <= 90 && Math.abs(numbers[1]) <= 180 ? numbers : null;
}

function read() {
  const query = new URLSearchParams(location.search);
  const found = {};
  for (const [name, shape] of Object.entries({ ...SHARED, ...PERSONAL })) {
    found[name] = shape.test(query.get(name) ?? "") ? query.get(name) : null;
  }
  const view = coordinates(query.get("view"), 3);
  return {
    ...found,
    ...(found.place ? {} : LIST_STEP),
    view: view && { lat: view[0], lon: view[1], zoom: view[2] },
  };
}

function discreet({ lat, lon, zoom }) {
  if (!state.position || L.latLng(lat, lon).distanceTo(state.position) > NEAR_M) {
    return `${lat.toFixed(5)},${lon.toFixed(5)},${zoom}`;
  }
  const snap = (degrees) => (Math.round(degrees / GRID_DEGREES) * GRID_DEGREES).toFixed(2);
  return `${snap(lat)},${snap(lon)},${Math.min(zoom, GRID_ZOOM)}`;
}

function address(names) {
  // A place's address needs no view: the map opens on the place.
  const fields = { ...some(names), view: !state.place && state.view && discreet(state.view) };
  const query = new URLSearchParams(Object.entries(fields).filter(([, value]) => value));
  return new URL(`?${query}`.replaceAll("%2C", ","), location.href);
}

export const sharedAddress = () => address(Object.keys(SHARED)).href;

function write(asNewEntry) {
  const url = address(Object.keys({ ...SHARED, ...PERSONAL }));
  // Of Telegram's launch data, which names the user, only this stays: a reload needs it.
  if (inTelegram) url.hash = new URLSearchParams({ tgWebAppVersion: launch.get("tgWebAppVersion") });
  history[asNewEntry ? "pushState" : "replaceState"](null, "", url);
}

export function followAddress() {
  update({ ...read(), position: coordinates(launch.get("at"), 2) });
  write(false);
  let returning = false;
  watch([...Object.keys({ ...SHARED, ...PERSONAL }), "view"], (changed) => {
    // Telegram has a back button of its own, and on the web its history is the whole client's.
    write(!inTelegram && !returning && changed.some((name) => STEPS.includes(name)));
  });
  addEventListener("popstate", () => {
    returning = true;
    update(some(STEPS, read()));
    returning = false;
    write(false);
  });
}

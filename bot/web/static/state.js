// All that the page shows follows from this one object.

/** What narrows or orders a search, by the API's own names. */
export const FILTERS = ["sort", "within_m", "open_now", "meal", "cuisine", "price", "vegetarian"];
export const NO_FILTERS = Object.fromEntries(FILTERS.map((name) => [name, null]));
/** The step that is open: a place, then one of its dishes or its landscape. */
export const LIST_STEP = { place: null, item: null, landscape: null };

export const state = {
  ...NO_FILTERS,
  ...LIST_STEP,
  dish: null,
  /** The places that go by a typed name, when there are several. */
  namesakes: null,
  lang: null,
  units: null,
  /** {lat, lon, zoom} and [south, west, north, east] of the map. */
  view: null,
  bounds: null,
  /** The diner's own [lat, lon]. */
  position: null,
};

const watchers = [];

/** Calls back whenever one of the named fields changes. */
export function watch(names, callback) {
  watchers.push({ names, callback });
}

export function update(changes) {
  const changed = Object.keys(changes).filter((name) => changes[name] !== state[name]);
  Object.assign(state, changes);
  for (const { names, callback } of watchers) {
    if (names.some((name) => changed.includes(name))) callback(changed);
  }
}

export const some = (names, from = state) => Object.fromEntries(names.map((name) => [name, from[name]]));

export const openPlace = (place, item = null) => update({ ...LIST_STEP, place, item });

export function stepBack() {
  if (state.landscape) update({ landscape: null });
  else update(state.item ? { item: null } : LIST_STEP);
}

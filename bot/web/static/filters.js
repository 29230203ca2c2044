// The chat's filters, each shown only where the data in the area can answer it.

import { centre, newestOnly } from "./api.js";
import { el, redraw } from "./dom.js";
import { LIST_STEP, FILTERS, state, update, watch } from "./state.js";
import { distance, say } from "./words.js";

const RADII_M = { metres: [300, 500, 1000, 3000], miles: [322, 805, 1609, 3219] };
// The area's offer is asked for again once the map has moved this far.
const SAME_AREA_M = 1000;

const row = document.getElementById("filters");
const askOffer = newestOnly();
let offer = { meals: [], cuisines: [], prices: [] };
let offeredAt = null;

const choose = (name, value) => update({ ...LIST_STEP, namesakes: null, [name]: value || null });

function toggle(name) {
  if (!offer[name] && !state[name]) return null;
  const onclick = () => choose(name, state[name] ? null : "1");
  return el(
    "button.chip",
    { id: name, "aria-pressed": Boolean(state[name]), onclick },
    say(`filter.${name}`),
  );
}

/** A native menu laid unseen over a chip, so that the chip is only as wide as its present choice. */
function menu(name, values, label) {
  const chosen = state[name];
  const all = [...new Set([...values.map(String), chosen].filter(Boolean))];
  if (!all.length) return null;
  const select = el(
    "select",
    { id: name, "aria-label": say(`filter.${name}`), onchange: () => choose(name, select.value) },
    el("option", { value: "" }, say(`filter.${name}.none`)),
    all.map((value) => el("option", { value }, label(value))),
  );
  select.value = chosen ?? "";
  const resting = say(name === "sort" ? "filter.sort.none" : `filter.${name}`);
  return el(`label.chip.menu${chosen ? ".on" : ""}`, {}, chosen ? label(chosen) : resting, select);
}

const cuisineNames = new Map();

function draw() {
  redraw(
    row,
    menu("sort", offer.gems ? ["mentioned", "gems"] : ["mentioned"], (sort) => say(`sort.${sort}`)),
    menu("within_m", state.position ? RADII_M[state.units ?? "metres"] : [], (metres) =>
      distance(Number(metres)),
    ),
    toggle("open_now"),
    menu("meal", offer.meals, (meal) => say(`meal.${meal}`)),
    menu(
      "cuisine",
      offer.cuisines.map(({ key }) => key),
      (key) => cuisineNames.get(key) ?? say("filter.cuisine"),
    ),
    menu("price", offer.prices, (level) => say("price.up_to", { price: "$".repeat(level) })),
    toggle("vegetarian"),
  );
}

async function followArea() {
  const near = centre();
  if (offeredAt?.distanceTo(near) < SAME_AREA_M) return;
  const answer = await askOffer("filters", { near });
  if (!answer || "failed" in answer) return;
  [offer, offeredAt] = [answer, L.latLng(near)];
  for (const { key, name } of offer.cuisines) cuisineNames.set(key, name);
  draw();
}

export function startFilters() {
  row.setAttribute("aria-label", say("filters"));
  watch([...FILTERS, "position"], draw);
  watch(["view"], followArea);
  draw();
}

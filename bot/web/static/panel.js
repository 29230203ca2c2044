// Fetches and shows whichever step is open, and carries the keyboard's focus from one to the next.

import { centre, newestOnly } from "./api.js";
import { dishScreen } from "./dish.js";
import { el, redraw } from "./dom.js";
import { listScreen } from "./list.js";
import { reveal } from "./map.js";
import { failure, heading } from "./parts.js";
import { drawPins, selectPin } from "./pins.js";
import { placeScreen } from "./place.js";
import { FILTERS, some, state, watch } from "./state.js";
import { say } from "./words.js";

const panel = document.getElementById("panel");
const askView = newestOnly();
const askCard = newestOnly();
let view = null;
let shown = { place: null, item: null };
let listScroll = 0;

function show(content) {
  const left = shown;
  shown = some(["place", "item"]);
  const stepped = left.place !== shown.place || left.item !== shown.item;
  if (stepped && !left.place) listScroll = panel.scrollTop;
  const inHeader = document.querySelector("header").contains(document.activeElement);
  redraw(panel, content);
  if (!stepped) return;
  panel.scrollTop = shown.place ? 0 : listScroll;
  const origin = document.getElementById(left.item ? `dish-${left.item}` : `place-${left.place}`);
  if (origin) origin.focus();
  else if (!inHeader) panel.querySelector("h1")?.focus({ preventScroll: true });
}

function showList() {
  if (view) show("failed" in view ? failure(view.failed, loadView) : listScreen(view));
}

async function loadView() {
  if (!state.bounds) return;
  const search = some(["dish", ...FILTERS]);
  panel.setAttribute("aria-busy", true);
  const answer = await askView("view", { bounds: state.bounds, ...search });
  if (!answer) return;
  if (answer.total === 0 && !(answer.elsewhere = await askView("elsewhere", { near: centre(), ...search }))) return;
  panel.removeAttribute("aria-busy");
  const keysOf = (some) => some?.places?.map(({ key }) => key).join();
  const reordered = keysOf(view) !== keysOf(answer);
  view = answer;
  if (!("failed" in view)) drawPins(view);
  if (reordered) listScroll = 0;
  if (state.place) return;
  showList();
  if (reordered) panel.scrollTop = 0;
}

async function loadStep() {
  const { place, item } = state;
  if (!place) {
    selectPin(null);
    return showList();
  }
  const card = await askCard(item ? `places/${place}/dishes/${item}` : `places/${place}`, some(["sort", "vegetarian"]));
  if (!card || state.place !== place) return;
  if ("failed" in card) return show([heading(say("failed")), failure(card.failed, loadStep)]);
  show(item ? dishScreen(card) : placeScreen(card));
  if (!card.position) return;
  selectPin(card);
  reveal(card.position);
}

/** On a phone, trades the map's height for the panel's. */
function handle() {
  const grow = (tall) => button.setAttribute("aria-expanded", document.body.classList.toggle("tall", tall));
  const button = el("button.handle", { "aria-label": say("panel.grow"), "aria-expanded": false, onclick: () => grow() });
  let from;
  button.addEventListener("touchstart", ({ touches }) => (from = touches[0].clientY), { passive: true });
  button.addEventListener("touchmove", ({ touches }) => Math.abs(touches[0].clientY - from) > 20 && grow(touches[0].clientY < from), { passive: true });
  return button;
}

export function startPanel() {
  panel.before(handle());
  watch(["bounds", "dish", "position", ...FILTERS], loadView);
  watch(["place", "item", "position"], loadStep);
  loadStep();
}

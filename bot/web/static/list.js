// Step one: the best places in view.

import { el, icon } from "./dom.js";
import { showArea, visit } from "./map.js";
import { gloss, opening, praise, summary } from "./parts.js";
import { highlight } from "./pins.js";
import { FILTERS, LIST_STEP, NO_FILTERS, openPlace, state, update } from "./state.js";
import { number, say } from "./words.js";

function dishTag(dish) {
  const tally =
    dish.praised > 0 &&
    el("span.tally", { role: "img", "aria-label": praise(dish) }, icon("thumb"), number(dish.praised));
  return el(
    "span.tag",
    { title: praise(dish) },
    el("span", {}, dish.name, gloss(dish) && el("span.quiet", {}, ` ${gloss(dish)}`)),
    tally,
  );
}

function row(place, open) {
  const [point, unpoint] = [() => highlight(place.key), () => highlight(null)];
  const button = el(
    "button.row",
    {
      id: `place-${place.key}`,
      onclick: () => open(place),
      onfocus: point,
      onblur: unpoint,
      onmouseenter: point,
      onmouseleave: unpoint,
    },
    el(
      "span.line",
      {},
      el("strong", {}, place.name),
      (place.open_now !== null || state.open_now) && opening(place),
    ),
    summary(place),
    state.namesakes && el("span.quiet", {}, place.address),
    place.dishes.length > 0 && el("span.tags", {}, place.dishes.map(dishTag)),
  );
  return el("li", {}, button);
}

const rows = (places, open) =>
  el(
    "ol.rows",
    {},
    places.map((place) => row(place, open)),
  );

export function relatedDishes(names) {
  const chip = (name) => el("button.chip", { onclick: () => update({ ...LIST_STEP, dish: name }) }, name);
  return names.length > 0 && el("div.related", {}, el("span.quiet", {}, say("related")), names.map(chip));
}

function nothingHere({ places = [], areas = [] }) {
  const filtered = FILTERS.some((name) => state[name]);
  const goTo = (area) =>
    el("button.action", { onclick: () => showArea(area) }, say("list.go", { name: area.name }));
  return [
    el(
      "div.empty",
      {},
      el("p", {}, say(state.dish || filtered ? "list.no_match" : "list.no_places")),
      filtered
        ? el("button.action", { onclick: () => update(NO_FILTERS) }, say("filters.clear"))
        : areas.map(goTo),
    ),
    places.length > 0 && [el("h2", {}, say("list.elsewhere")), rows(places, visit)],
  ];
}

function title(text, count, complete = true) {
  const counted = say(complete ? "list.count" : "list.count_over", { count });
  return el("div.line.title", {}, el("h1", { tabindex: -1 }, text), el("span.quiet", {}, counted));
}

export function listScreen(view) {
  if (state.namesakes)
    return [title(say("list.namesakes"), state.namesakes.length), rows(state.namesakes, visit)];
  return [
    title(view.corrected ?? state.dish ?? say("list.title"), view.total, view.complete),
    view.corrected &&
      el("p.quiet.title", {}, say("list.corrected", { typed: state.dish, dish: view.corrected })),
    view.allergy && el("p.note.warning", {}, say("allergy")),
    relatedDishes(view.related),
    view.total ? rows(view.places, ({ key }) => openPlace(key)) : nothingHere(view.elsewhere),
    view.total > view.places.length &&
      el("p.quiet.footnote", {}, say("list.more", { count: view.places.length })),
  ];
}

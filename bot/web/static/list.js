// Step one: the best places in view.

import { el } from "./dom.js";
import { showBounds, showPlace } from "./map.js";
import { caveat, gloss, opening, summary } from "./parts.js";
import { highlight } from "./pins.js";
import { FILTERS, LIST_STEP, NO_FILTERS, openPlace, state, update } from "./state.js";
import { number, say } from "./words.js";

function dishTag(dish) {
  const tally = dish.praised > 0 && el("span.tally", {}, `${number(dish.praised)}/${number(dish.reviews)}`);
  return el("span.tag", {}, el("span", {}, dish.name, gloss(dish) && el("span.quiet", {}, ` ${gloss(dish)}`)), tally);
}

function row(place, onclick = () => openPlace(place.key)) {
  const [point, unpoint] = [() => highlight(place.key), () => highlight(null)];
  const button = el(
    "button.row",
    { id: `place-${place.key}`, onclick, onfocus: point, onblur: unpoint, onmouseenter: point, onmouseleave: unpoint },
    el("span.line", {}, el("strong", {}, place.name), (place.open_now !== null || state.open_now) && opening(place)),
    summary(place),
    place.dishes.length > 0 && el("span.tags", {}, place.dishes.map(dishTag)),
    caveat(place) && el("span.quiet.small", {}, caveat(place)),
  );
  return el("li", {}, button);
}

export function relatedDishes(names) {
  const chip = (name) => el("button.chip", { onclick: () => update({ ...LIST_STEP, dish: name }) }, name);
  return names.length > 0 && el("div.related", {}, el("span.quiet", {}, say("related")), names.map(chip));
}

function nothingHere({ places = [], areas = [] }) {
  const filtered = FILTERS.some((name) => state[name]);
  const goTo = (area) => el("button.action", { onclick: () => showBounds(area.bounds) }, say("list.go", { name: area.name }));
  const visit = (place) => {
    showPlace(place);
    openPlace(place.key);
  };
  return [
    el(
      "div.empty",
      {},
      el("p", {}, say(state.dish || filtered ? "list.no_match" : "list.no_places")),
      filtered ? el("button.action", { onclick: () => update(NO_FILTERS) }, say("filters.clear")) : areas.map(goTo),
    ),
    places.length > 0 && [el("h2", {}, say("list.elsewhere")), el("ol.rows", {}, places.map((place) => row(place, () => visit(place))))],
  ];
}

export function listScreen(view) {
  const count = say(view.complete ? "list.count" : "list.count_over", { count: view.total });
  return [
    el("div.line.title", {}, el("h1", { tabindex: -1 }, view.corrected ?? state.dish ?? say("list.title")), el("span.quiet", {}, count)),
    view.corrected && el("p.note", {}, say("list.corrected", { typed: state.dish, dish: view.corrected })),
    view.allergy && el("p.note.warning", {}, say("allergy")),
    relatedDishes(view.related),
    view.total ? el("ol.rows", {}, view.places.map((place) => row(place))) : nothingHere(view.elsewhere),
    view.total > view.places.length && el("p.quiet.footnote", {}, say("list.more", { count: view.places.length })),
  ];
}

// Step two: a place's details and top dishes.

import { el, icon, link } from "./dom.js";
import { heading, opening, praise, reading, summary, tags, verdictBar } from "./parts.js";
import { openPlace, update } from "./state.js";
import { dotted, say } from "./words.js";

function dishRows(place, dishes, tally) {
  const row = (dish) =>
    el(
      "button.row.dish",
      { id: `dish-${dish.key}`, onclick: () => openPlace(place.key, dish.key) },
      el("span.line", {}, el("strong", {}, dish.name), el("span.quiet", {}, tally(dish))),
      reading(dish) && el("span.quiet", {}, reading(dish)),
      verdictBar(dish),
      dish.descriptors.length > 0 && el("span.quiet.small", {}, dotted(dish.descriptors)),
      icon("next"),
    );
  return el(
    "ol.rows",
    {},
    dishes.map((dish) => el("li", {}, row(dish))),
  );
}

function details(place) {
  const rows = Object.entries({
    address: place.address,
    phone: place.phone,
    hours: place.hours ? [opening(place), el("br"), place.hours] : say("open.null"),
    website: link("a", place.url, place.url?.split("/")[2]),
    meals: dotted(place.meal_times.map((meal) => say(`meal.${meal}`))),
  });
  return el(
    "dl",
    {},
    rows.map(([name, value]) => value && [el("dt", {}, say(`place.${name}`)), el("dd", {}, value)]),
  );
}

export function placeScreen(place) {
  // With no origin, so that the link says nothing of where the diner is.
  const directions =
    place.position &&
    `https://www.google.com/maps/dir/?api=1&destination=${encodeURIComponent(place.position)}`;
  const complaints = (dish) => say("dish.complained", { complained: dish.complained, count: dish.reviews });
  return [
    heading(place.name, summary(place)),
    el(
      "div.actions",
      {},
      link("a.action.main", directions, icon("route"), say("place.directions")),
      place.dishes.length > 0 &&
        el(
          "button.action",
          { id: "open-landscape", onclick: () => update({ landscape: "1" }) },
          icon("landscape"),
          say("landscape"),
        ),
    ),
    tags(
      place.cautions.map((caution) => say(`caution.${caution}`)),
      ".warning",
    ),
    el("h2", {}, say("place.dishes")),
    place.dishes.length ? dishRows(place, place.dishes, praise) : el("p.note", {}, say("place.no_dishes")),
    place.to_skip.length > 0 && [el("h2", {}, say("place.skip")), dishRows(place, place.to_skip, complaints)],
    el("h2", {}, say("place.details")),
    details(place),
  ];
}

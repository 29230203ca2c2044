// Step three: what reviewers wrote about a dish, with links to them.

import { el, icon, link } from "./dom.js";
import { relatedDishes } from "./list.js";
import { heading, praise, reading, tags, verdictBar } from "./parts.js";
import { dotted, month, say } from "./words.js";

function quotation({ text, url, date, from_post }) {
  const source = link("a", url, say(from_post ? "quote.post" : "quote.review"), icon("link"));
  if (!text && !source) return null;
  return el(
    "figure",
    {},
    text && el("blockquote", {}, text),
    el("figcaption.line", {}, el("span.quiet", {}, date && month(date)), source),
  );
}

function side(kind, quotes) {
  const shown = quotes.map(quotation).filter(Boolean);
  return shown.length > 0 && [el("h2", {}, say(`quote.${kind}`)), el(`div.quotes.${kind}`, {}, shown)];
}

export function dishScreen(place) {
  const [dish] = place.dishes;
  const sides = [
    side(
      "for",
      dish.quotes.filter((quote) => quote.praises),
    ),
    side(
      "against",
      dish.quotes.filter((quote) => !quote.praises),
    ),
  ];
  return [
    heading(dish.name, el("span.quiet", {}, dotted(reading(dish), place.name))),
    el(
      "div.score",
      {},
      el(
        "span.line",
        {},
        el("strong", {}, praise(dish)),
        dish.complained > 0 && el("span.quiet", {}, say("dish.critics", { count: dish.complained })),
      ),
      verdictBar(dish),
    ),
    tags([...(dish.vegetarian ? [say("filter.vegetarian")] : []), ...dish.descriptors]),
    sides.some(Boolean) ? sides : el("p.note", {}, say("quote.none")),
    relatedDishes(dish.related),
  ];
}

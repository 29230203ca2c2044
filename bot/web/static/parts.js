// Pieces that the list, the place and the dish have in common.

import { el, iconButton } from "./dom.js";
import { stepBack } from "./state.js";
import { distance, dotted, language, month, number, say } from "./words.js";

export const gloss = (dish) => (language === "en" ? dish.gloss : null);
export const reading = (dish) => (language === "en" ? dotted(dish.gloss, dish.pinyin) : "");

export function praise({ praised, reviews }) {
  return praised ? say("dish.praised", { praised, count: reviews }) : say("dish.named", { count: reviews });
}

/** How many of those who named a dish praised it, and how many complained. */
export function verdictBar(dish) {
  const share = (kind) => {
    const part = el(`span.${kind}`);
    part.style.width = `${(100 * dish[kind]) / dish.reviews}%`;
    return part;
  };
  return el("span.verdicts", { "aria-hidden": true }, share("praised"), share("complained"));
}

export function summary(place) {
  const facts = dotted(
    place.stars && `★ ${number(place.stars, { minimumFractionDigits: 1, maximumFractionDigits: 1 })}`,
    place.hotness ? say("place.texts", { count: place.hotness }) : say("place.no_texts"),
    place.cuisines[0],
    "$".repeat(place.price ?? 0),
    place.distance_m !== null && distance(place.distance_m),
  );
  const caveats = dotted(
    place.thin && place.hotness && say("place.thin"),
    place.old && say("place.old", { date: month(place.newest) }),
  );
  return el("span.line.facts.quiet", {}, el("span", {}, facts), caveats && el("span", {}, caveats));
}

export function opening({ open_now }) {
  return el(
    open_now ? "span.good" : open_now === false ? "span.bad" : "span.quiet",
    {},
    say(`open.${open_now}`),
  );
}

export function heading(title, ...below) {
  const back = iconButton("back", say("back"), stepBack);
  return el("div.heading", {}, back, el("div", {}, el("h1", { tabindex: -1 }, title), below));
}

export const tags = (words, kind = "") =>
  words.length > 0 &&
  el(
    "ul.tags",
    {},
    words.map((word) => el(`li${kind}`, {}, word)),
  );

export function failure(status, retry) {
  const cause = { 404: "failed.gone", 503: "failed.no_data" }[status] ?? "failed.unreachable";
  // Without an index the page never learnt its tiles or where to open.
  const onclick = status === 503 ? () => location.reload() : retry;
  return el(
    "div.empty",
    {},
    el("p", {}, say(cause)),
    status !== 404 && el("button.action", { onclick }, say("retry")),
  );
}

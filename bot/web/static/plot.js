// Draws a place's dishes among the praise and complaint words, with no label on top of another.

import { el, fill, svg } from "./dom.js";
import { boxAround, Room, sizeOf, spots } from "./labels.js";
import { gloss } from "./parts.js";
import { openPlace, state } from "./state.js";

const MARGIN = 26;
// A label moves out by these steps until it finds room. Past the first, a line ties it to its dot.
const DISH_GAPS = [1, 12, 24, 38, 54, 72, 92];
const WORD_GAPS = [1, 10, 20];
const PIXELS_PER_DISH = 11_000;

function marks({ dishes, words }, room) {
  const at = ([across, down]) => ({
    x: MARGIN + across * (room.width - 2 * MARGIN),
    y: MARGIN + down * (room.height - 2 * MARGIN),
  });
  const shown = dishes.slice(0, Math.max(8, (room.width * room.height) / PIXELS_PER_DISH));
  const most = Math.max(...shown.map((dish) => dish.reviews));
  const ofDish = (dish) => ({
    ...at(dish.point),
    kind: "dish",
    key: dish.key,
    radius: 4 + 4 * Math.sqrt(dish.reviews / most),
    gaps: DISH_GAPS,
    label: el("button.label.dish", { "data-dish": dish.key, title: gloss(dish), onclick: () => openPlace(state.place, dish.key) }, dish.name),
  });
  const ofWord = ({ word, praises, point }) => {
    const kind = praises ? "praise" : "complaint";
    return { ...at(point), kind, radius: 3, gaps: WORD_GAPS, label: el(`span.label.${kind}`, {}, word) };
  };
  return [shown.map(ofDish), words.map(ofWord)];
}

/** Praise is a plus and a complaint a minus, so that colour is not all that tells them apart. */
function shape({ x, y, radius, kind, key }) {
  if (kind === "dish") return svg("circle", { class: kind, cx: x, cy: y, r: radius, "data-dish": key });
  const upright = kind === "praise" ? `M${x} ${y - radius}v${2 * radius}` : "";
  return svg("path", { class: kind, d: `M${x - radius} ${y}h${2 * radius}${upright}` });
}

function leader({ x, y, box }) {
  const [toX, toY] = [Math.min(Math.max(x, box.x), box.x + box.width), Math.min(Math.max(y, box.y), box.y + box.height)];
  return Math.hypot(toX - x, toY - y) > 13 && svg("path", { class: "leader", d: `M${x} ${y}L${toX} ${toY}` });
}

export function drawPlot(plot, landscape) {
  const room = new Room(plot.clientWidth, plot.clientHeight);
  const [dishes, words] = marks(landscape, room);
  fill(plot, [...dishes, ...words].map((mark) => mark.label));
  for (const mark of [...dishes, ...words]) Object.assign(mark, { size: sizeOf(mark.label), dot: boxAround(mark) });

  const label = (mark) => (mark.box = room.take(mark.gaps.flatMap((gap) => spots(mark, mark.size, gap)), mark.dot));
  room.taken.push(...dishes.map((mark) => mark.dot));
  dishes.forEach(label);
  // Dishes come first. A word that finds no room is left out, mark and all.
  for (const word of words) {
    if (room.fits(word.dot) && label(word)) room.taken.push(word.dot);
  }

  const placed = [...words, ...dishes].filter((mark) => mark.box);
  for (const { label, box } of placed) label.style.transform = `translate(${box.x}px, ${box.y}px)`;
  fill(plot, svg("svg", { "aria-hidden": true }, placed.map(leader), placed.map(shape)), placed.map((mark) => mark.label));
}

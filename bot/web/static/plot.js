// Draws a place's dishes among the praise and complaint words, with no label on top of another.

import { el, fill, svg } from "./dom.js";
import { ALL_ROUND, boxAround, Room, sizeOf, spots } from "./labels.js";
import { gloss } from "./parts.js";
import { openPlace, state } from "./state.js";

const MARGIN = 26;
// A label moves out by these steps until it finds room. Past the first, a line ties it to its dot.
const GAPS = [1, 10, 20, 32, 46, 62, 80, 100];
const TIE_STEP = 5;
// One odd dish would squash the rest into a strip, so heights are drawn toward even spacing, in the same order.
const EVENNESS = 0.75;

function marks({ dishes, words }, room) {
  const downwards = [...dishes, ...words].map(({ point }) => point).sort((a, b) => a[1] - b[1]);
  function at(point) {
    const evenly = downwards.indexOf(point) / Math.max(1, downwards.length - 1);
    return {
      x: MARGIN + point[0] * (room.width - 2 * MARGIN),
      y: MARGIN + (EVENNESS * evenly + (1 - EVENNESS) * point[1]) * (room.height - 2 * MARGIN),
    };
  }
  const most = Math.max(...dishes.map((dish) => dish.reviews));
  const ofDish = (dish) => ({
    ...at(dish.point),
    kind: "dish",
    key: dish.key,
    radius: 4 + 4 * Math.sqrt(dish.reviews / most),
    label: el("button.label.dish", { "data-dish": dish.key, title: gloss(dish), onclick: () => openPlace(state.place, dish.key) }, dish.name),
  });
  const ofWord = ({ word, praises, point }) => {
    const kind = praises ? "praise" : "complaint";
    return { ...at(point), kind, radius: 3, label: el(`span.label.${kind}`, {}, word) };
  };
  return [dishes.map(ofDish), words.map(ofWord)];
}

/** Praise is a plus and a complaint a minus, so that colour is not all that tells them apart. */
function shape({ x, y, radius, kind, key }) {
  if (kind === "dish") return svg("circle", { class: kind, cx: x, cy: y, r: radius, "data-dish": key });
  const upright = kind === "praise" ? `M${x} ${y - radius}v${2 * radius}` : "";
  return svg("path", { class: kind, d: `M${x - radius} ${y}h${2 * radius}${upright}` });
}

/** Points along the line from a mark to the nearest edge of a box. None if the box is right beside it. */
function tie({ x, y, radius }, box) {
  const across = Math.min(Math.max(x, box.x), box.x + box.width) - x;
  const down = Math.min(Math.max(y, box.y), box.y + box.height) - y;
  const length = Math.hypot(across, down);
  const points = [];
  for (let along = length; along > radius + TIE_STEP; along -= TIE_STEP) {
    points.push({ x: x + (across * along) / length, y: y + (down * along) / length, width: 0, height: 0 });
  }
  return points;
}

function leader(mark) {
  const [end] = tie(mark, mark.box);
  return end && svg("path", { class: "leader", d: `M${mark.x} ${mark.y}L${end.x} ${end.y}` });
}

/** A tie may pass a mark, but no label may lie across it. */
function placeLabels(marks, room, dots) {
  const company = (mark) => dots.filter((dot) => Math.abs(dot.x - mark.x) < 90 && Math.abs(dot.y - mark.y) < 30).length;
  const crowdedFirst = [...marks].sort((a, b) => company(b) - company(a));
  // Every label tries the closest spots before any moves further out.
  for (const gap of GAPS) {
    for (const mark of crowdedFirst.filter(({ box }) => !box)) {
      const clear = (box) => tie(mark, box).every((point) => room.fits(point, ...dots));
      mark.box = room.take(spots(mark, mark.size, gap, ALL_ROUND).filter(clear), mark.dot);
      if (mark.box) room.taken.push(...tie(mark, mark.box));
    }
  }
}

export function drawPlot(plot, landscape) {
  const room = new Room(plot.clientWidth, plot.clientHeight);
  const [dishes, words] = marks(landscape, room);
  fill(plot, [...dishes, ...words].map((mark) => mark.label));
  for (const mark of [...dishes, ...words]) Object.assign(mark, { size: sizeOf(mark.label), dot: boxAround(mark) });

  room.taken.push(...dishes.map((mark) => mark.dot));
  // A word whose mark would be hidden under another is left out, as is any mark whose label finds no room.
  const visible = words.filter((word) => room.take([word.dot]));
  const dots = [...room.taken];
  placeLabels(dishes, room, dots);
  placeLabels(visible, room, dots);

  const placed = [...dishes, ...visible].filter((mark) => mark.box);
  for (const { label, box } of placed) label.style.transform = `translate(${box.x}px, ${box.y}px)`;
  fill(plot, svg("svg", { "aria-hidden": true }, placed.map(leader), placed.map(shape)), placed.map((mark) => mark.label));
}

// Finds room for labels, on the map and in the landscape. A box is {x, y, width, height}, in pixels.

const BREATH = 2;
// Beside a dot first, where a label reads most naturally.
const SIDES = [[1, 0], [-1, 0], [0, -1], [0, 1]];
export const ALL_ROUND = [...SIDES, [0.7, -0.7], [0.7, 0.7], [-0.7, -0.7], [-0.7, 0.7]];

export const boxAround = ({ x, y, radius }) => ({ x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius });

export const sizeOf = (node) => ({ width: node.offsetWidth + 1, height: node.offsetHeight });

export function overlap(a, b) {
  return a.x < b.x + b.width + BREATH && b.x < a.x + a.width + BREATH && a.y < b.y + b.height + BREATH && b.y < a.y + a.height + BREATH;
}

/** The boxes that a label could take at a gap from its dot, best first. */
export function spots(dot, { width, height }, gap = 0, directions = SIDES) {
  const reach = dot.radius + BREATH + gap;
  return directions.map(([across, down]) => ({
    x: dot.x + across * reach + ((Math.sign(across) - 1) * width) / 2,
    y: dot.y + down * reach + ((Math.sign(down) - 1) * height) / 2,
    width,
    height,
    // Its lines hug the side that faces the dot.
    align: ["end", "center", "start"][Math.sign(across) + 1],
  }));
}

/** A frame that fills up. */
export class Room {
  constructor(width, height, taken = []) {
    Object.assign(this, { width, height, taken });
  }

  fits(box, ...ignored) {
    const inside = box.x >= 0 && box.y >= 0 && box.x + box.width <= this.width && box.y + box.height <= this.height;
    return inside && !this.taken.some((other) => !ignored.includes(other) && overlap(box, other));
  }

  /** Takes the first of the boxes that is free, if any is. It may touch the ignored ones. */
  take(boxes, ...ignored) {
    const free = boxes.find((box) => this.fits(box, ...ignored));
    if (free) this.taken.push(free);
    return free;
  }
}

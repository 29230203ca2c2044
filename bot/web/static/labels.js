// Finds room for the map's labels. A box is {x, y, width, height}, in pixels.

const BREATH = 2;
// Beside a dot first, where a label reads best. One set at a corner would seem to be a neighbour's.
const SIDES = [
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
];

export const boxAround = ({ x, y, radius }) => ({
  x: x - radius,
  y: y - radius,
  width: 2 * radius,
  height: 2 * radius,
});

export const sizeOf = (node) => ({ width: node.offsetWidth + 1, height: node.offsetHeight });

function overlap(a, b) {
  return (
    a.x < b.x + b.width + BREATH &&
    b.x < a.x + a.width + BREATH &&
    a.y < b.y + b.height + BREATH &&
    b.y < a.y + a.height + BREATH
  );
}

/** The boxes that a label could take around its dot, best first. */
export function spots(dot, { width, height }) {
  const reach = dot.radius + BREATH + 1;
  return SIDES.map(([across, down]) => ({
    x: dot.x + across * reach + ((across - 1) * width) / 2,
    y: dot.y + down * reach + ((down - 1) * height) / 2,
    width,
    height,
    // Its lines hug the side that faces the dot.
    align: ["end", "center", "start"][across + 1],
  }));
}

/** The first of the boxes that lies in the frame and is clear of all that are taken. */
export function firstFree(boxes, frame, taken) {
  const inside = ({ x, y, width, height }) =>
    x >= 0 && y >= 0 && x + width <= frame.x && y + height <= frame.y;
  return boxes.find((box) => inside(box) && !taken.some((other) => overlap(box, other)));
}

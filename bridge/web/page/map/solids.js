// Turns a map's fixtures into flat faces that can be painted.

/** @import { Box, Fixture, Part, Point } from "./types.js" */

/**
 * @typedef {object} Face
 * @property {Point[]} points Anticlockwise, as seen from outside.
 * @property {Point} normal
 * @property {Point[][]} seams Lines on it, such as rows of tiles.
 */

/**
 * @typedef {object} Solid
 * @property {Fixture} fixture
 * @property {string} form
 * @property {Box} box
 * @property {number} colour
 * @property {Face[]} faces
 */

/** @type {(a: Point, b: Point) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Point, b: Point, share: number) => Point} */
export const between = (a, b, share) => [
  a[0] + (b[0] - a[0]) * share,
  a[1] + (b[1] - a[1]) * share,
  a[2] + (b[2] - a[2]) * share,
];

/**
 * A point of a box, whose x and y run from -1 to 1 and whose z from 0 to 1.
 * @param {Box} box
 * @param {Point} point
 * @returns {Point}
 */
export function inBox(box, [x, y, z]) {
  const [cos, sin] = [Math.cos(box.heading), Math.sin(box.heading)];
  const [forward, left] = [(x * box.length) / 2, (y * box.width) / 2];
  return [
    box.x + forward * cos - left * sin,
    box.y + forward * sin + left * cos,
    box.z + z * box.height,
  ];
}

/** @type {(z: number) => Point[]} */
const square = (z) => [
  [1, -1, z],
  [1, 1, z],
  [-1, 1, z],
  [-1, -1, z],
];

/** @type {(radius: number, z: number, twist?: number) => Point[]} */
const circle = (radius, z, twist = 0) =>
  Array.from({ length: 12 }, (_, i) => {
    const angle = ((i + twist) * Math.PI) / 6;
    return [radius * Math.cos(angle), radius * Math.sin(angle), z];
  });

/** @type {(low: Point[], high: Point[]) => Point[][]} */
const sides = (low, high) =>
  low.map((_, i) => {
    const next = (i + 1) % low.length;
    return [low[i], low[next], high[next], high[i]];
  });

function sphere() {
  const rings = Array.from({ length: 7 }, (_, i) => {
    const angle = (i * Math.PI) / 6;
    return circle(Math.sin(angle), (1 - Math.cos(angle)) / 2, i / 2);
  });
  return rings
    .slice(1)
    .flatMap((ring, i) => sides(rings[i], ring))
    .flatMap(([a, b, c, d]) => [
      [a, b, d],
      [b, c, d],
    ]);
}

/** @type {Record<string, Point[][]>} No underside is ever seen. */
const FORMS = {
  box: [...sides(square(0), square(1)), square(1)],
  cylinder: [...sides(circle(1, 0), circle(1, 1)), circle(1, 1)],
  sphere: sphere(),
  ramp: sides(square(0), [
    [-1, -1, 1],
    [-1, 1, 1],
    [-1, 1, 1],
    [-1, -1, 1],
  ]),
  roof: sides(square(0), [
    [1, 0, 1],
    [1, 0, 1],
    [-1, 0, 1],
    [-1, 0, 1],
  ]),
};

/** @param {Box} box */
export function footprint(box) {
  return square(0).map((corner) => inBox(box, corner));
}

/** @param {Box} box */
export function corners(box) {
  return [...square(0), ...square(1)].map((corner) => inBox(box, corner));
}

/**
 * By Newell's method. What is under the ground is pressed flat onto it.
 * @param {Point[]} outline
 * @returns {Face[]} None if it has no area, or is wholly buried.
 */
function faceOf(outline) {
  if (outline.every((point) => point[2] < -0.15)) return [];
  /** @type {Point[]} */
  const points = outline.map(([x, y, z]) => [x, y, Math.max(0, z)]);
  let [x, y, z] = [0, 0, 0];
  points.forEach((a, i) => {
    const b = points[(i + 1) % points.length];
    x += (a[1] - b[1]) * (a[2] + b[2]);
    y += (a[2] - b[2]) * (a[0] + b[0]);
    z += (a[0] - b[0]) * (a[1] + b[1]);
  });
  const area = Math.hypot(x, y, z);
  if (area < 1e-6) return [];
  return [{ points, normal: [x / area, y / area, z / area], seams: [] }];
}

/**
 * @param {Face} slope
 * @param {number} length Of the ridge.
 */
function addSeams(slope, length) {
  const [a, b, c, d] = slope.points;
  const count = Math.round(length / 0.55);
  for (let i = 1; i < count; ++i) {
    slope.seams.push([between(a, b, i / count), between(d, c, i / count)]);
  }
}

/**
 * @param {Fixture} fixture
 * @param {Part} part
 * @returns {Solid}
 */
function fromPart(fixture, { form, box, colour }) {
  const faces = FORMS[form].flatMap((outline) => faceOf(outline.map((point) => inBox(box, point))));
  for (const face of faces) {
    if (form === "roof" && face.normal[2] > 0.1) addSeams(face, box.length);
  }
  return { fixture, form, box, colour, faces };
}

/**
 * @param {Fixture} fixture
 * @returns {Solid}
 */
function fromTriangles(fixture) {
  const { trianglesCm: cm, box, colour } = fixture;
  /** @type {(at: number) => Point} */
  const corner = (at) => [cm[at] / 100, cm[at + 1] / 100, cm[at + 2] / 100];
  const faces = [];
  for (let at = 0; at < cm.length; at += 9) {
    faces.push(...faceOf([corner(at), corner(at + 3), corner(at + 6)]));
  }
  return { fixture, form: "triangles", box, colour, faces };
}

/** @param {Fixture} fixture */
export function solidsOf(fixture) {
  if (fixture.trianglesCm.length > 0) return [fromTriangles(fixture)];
  return fixture.parts.map((part) => fromPart(fixture, part));
}

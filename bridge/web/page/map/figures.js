// Draws people and loose things, larger than life when the camera is far away.

import { goodColour, roleColour } from "../common/format.js";
import { RISE } from "./camera.js";

/** @import { Camera } from "./camera.js" */
/** @import { Item, Person, Point } from "./types.js" */

/**
 * A person at one moment of the animation.
 * @typedef {object} Figure
 * @property {Person} person
 * @property {Point} feet
 * @property {boolean} walking
 * @property {boolean} hidden Behind something.
 */

const INK = "#2b2620";
const SKIN = "#e9bd94";
/** How far a sitter's head is lowered, as a share of their height. */
const SITTING_DROP = 0.24;
/** On a smaller figure a sign could not be made out. */
const SMALLEST_SIGNED_PIXELS = 16;
export const HIGHLIGHT = "#ffd23f";

/** @param {Camera} camera */
export function figurePixels(camera) {
  return Math.max(1.8 * RISE * camera.scale, Math.min(34, 10 + 1.6 * camera.scale));
}

/** @param {Person} person */
export function personColour(person) {
  return person.visitor ? "#ffffff" : roleColour(person.role);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} colour
 * @param {[number, number, number, number]} shape The middle and two radii.
 */
function oval(context, colour, [x, y, across, down], outlined = true) {
  context.beginPath();
  context.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
  context.fillStyle = colour;
  context.fill();
  if (outlined) context.stroke();
}

/**
 * @param {CanvasRenderingContext2D} context In which a person is 1 tall.
 * @param {number} stride From -1 to 1.
 * @param {string} colour
 * @param {number} drop How much lower than a standing person's the shoulders are.
 */
function drawBody(context, stride, colour, drop) {
  for (const side of [-1, 1]) {
    oval(context, INK, [side * 0.08, side * stride * 0.04 - 0.03, 0.06, 0.045], false);
  }
  context.beginPath();
  context.moveTo(-0.2, -0.1);
  context.bezierCurveTo(-0.2, 1.3 * drop - 0.88, 0.2, 1.3 * drop - 0.88, 0.2, -0.1);
  context.quadraticCurveTo(0, -0.02, -0.2, -0.1);
  context.fillStyle = colour;
  context.fill();
  context.stroke();
}

/**
 * @param {CanvasRenderingContext2D} context In which a person is 1 tall.
 * @param {Person} person
 * @param {number[]} facing How far to the right and down the screen.
 * @param {number} stride From -1 to 1.
 */
function drawPerson(context, person, [right, down], stride) {
  const ahead = right < 0 ? -1 : 1;
  const lies = person.pose === "lying";
  const drop = person.pose === "sitting" ? SITTING_DROP : 0;
  if (lies) {
    context.translate(ahead * 0.45, -0.2);
    context.rotate((-ahead * Math.PI) / 2);
  } else if (person.pose === "working") {
    context.transform(1, 0, -ahead * 0.25, 0.93, 0, 0);
  }
  drawBody(context, stride, personColour(person), drop);
  if (drop) oval(context, personColour(person), [ahead * 0.12, -0.14, 0.2, 0.1]);
  if (person.pose === "working") oval(context, SKIN, [ahead * 0.25, -0.42, 0.07, 0.06]);
  oval(context, "#4a3426", [0, drop - 0.82, 0.16, 0.16]);
  // Only one who faces the camera, or nearly so, shows a face.
  if (lies || down > -0.35) oval(context, SKIN, [right * 0.05, drop - 0.785, 0.11, 0.115], false);
  person.holdings.forEach((item, index) => {
    const side = ahead * (index % 2 === 0 ? 1 : -1);
    oval(context, goodColour(item.kind), [side * 0.25, -0.36 - 0.1 * (index >> 1), 0.12, 0.13]);
  });
}

/**
 * Beside the head, since speech goes over it.
 * @param {CanvasRenderingContext2D} context In which a person is 1 tall.
 * @param {string} sign
 */
function drawSign(context, sign) {
  context.save();
  oval(context, "#fffaf0", [0.52, -0.92, 0.3, 0.3]);
  context.translate(0.52, -0.9);
  // A browser may have a smallest font size.
  context.scale(0.01, 0.01);
  Object.assign(context, { font: "40px sans-serif", textAlign: "center", textBaseline: "middle" });
  context.fillStyle = INK;
  context.fillText(sign, 0, 0, 52);
  context.restore();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Figure} figure
 * @param {{chosen: boolean, darkness: number}} look
 */
export function drawFigure(context, camera, { person, feet, walking, hidden }, look) {
  const heading = person.box?.heading ?? 0;
  const [right, down] = camera.flatten([Math.cos(heading), Math.sin(heading), 0]);
  const stride = walking
    ? Math.sin(4 * (feet[0] * Math.cos(heading) + feet[1] * Math.sin(heading)))
    : 0;
  const size = figurePixels(camera);

  context.save();
  context.translate(...camera.project(feet));
  context.scale(size, size);
  context.strokeStyle = INK;
  context.lineWidth = Math.max(1 / size, 0.025);
  if (look.darkness > 0.3) {
    const glow = context.createRadialGradient(0, -0.3, 0, 0, -0.3, 1.3);
    glow.addColorStop(0, `rgb(255 214 140 / ${0.45 * look.darkness})`);
    glow.addColorStop(1, "rgb(255 214 140 / 0)");
    context.fillStyle = glow;
    context.fillRect(-1.3, -1.6, 2.6, 2.6);
  }
  if (look.chosen) oval(context, HIGHLIGHT, [0, 0, 0.46, 0.3]);
  else oval(context, "rgb(30 36 64 / 0.25)", [0, 0, 0.27, 0.13], false);

  context.globalAlpha = hidden ? 0.6 : 1;
  if (person.sign && size >= SMALLEST_SIGNED_PIXELS) drawSign(context, person.sign);
  context.scale(person.stature || 1, person.stature || 1);
  drawPerson(context, person, [right, down], stride);
  context.restore();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Item} item
 */
export function drawItem(context, camera, { kind, box }) {
  const [left, top] = camera.project([box.x, box.y, box.z + box.height / 2]);
  const radius = Math.max(1.8, (Math.min(box.length, box.width) / 2) * camera.scale);
  context.strokeStyle = "rgb(43 38 32 / 0.6)";
  context.lineWidth = 0.7;
  oval(context, goodColour(kind), [left, top, radius, radius]);
}

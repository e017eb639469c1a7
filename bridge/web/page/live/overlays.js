// What a designer may lay over the map: the mesh, paths, spots and a thing's outline.

import { trace } from "../map/camera.js";
import { HIGHLIGHT, personColour } from "../map/figures.js";
import { footprint } from "../map/solids.js";

/** @import { Camera } from "../map/camera.js" */
/** @import { Figure } from "../map/figures.js" */
/** @import { Box, Mesh, Point } from "../map/types.js" */
/** @import { Pose, Review } from "./types.js" */

/** @type {(numbers: number[]) => Point[]} */
const pointsOf = (numbers) =>
  Array.from({ length: numbers.length / 3 }, (_, i) => [
    numbers[3 * i],
    numbers[3 * i + 1],
    numbers[3 * i + 2],
  ]);

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Mesh} mesh
 */
export function drawMesh(context, camera, mesh) {
  context.fillStyle = "rgb(0 150 200 / 0.22)";
  context.strokeStyle = "rgb(0 80 130 / 0.55)";
  context.lineWidth = 0.7;
  for (const { corners } of mesh.polygons) {
    context.beginPath();
    trace(context, camera, pointsOf(corners));
    context.closePath();
    context.fill();
    context.stroke();
  }
}

/**
 * Strokes the current path in a colour that has a rim.
 * @param {CanvasRenderingContext2D} context
 * @param {string} colour
 * @param {string} rim
 */
function strokeRimmed(context, colour, rim) {
  context.lineJoin = context.lineCap = "round";
  context.strokeStyle = rim;
  context.lineWidth = 4.5;
  context.stroke();
  context.strokeStyle = colour;
  context.lineWidth = 2.2;
  context.stroke();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Pick<Figure, "person" | "feet">} walker
 */
export function drawPath(context, camera, { person, feet }) {
  const path = pointsOf(person.path);
  if (path.length === 0) return;
  context.beginPath();
  trace(context, camera, [feet, ...path]);
  const [left, top] = camera.project(path[path.length - 1]);
  context.moveTo(left + 3, top);
  context.arc(left, top, 3, 0, 2 * Math.PI);
  strokeRimmed(context, personColour(person), "rgb(255 255 255 / 0.75)");
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Box} box
 */
export function drawOutline(context, camera, box) {
  context.beginPath();
  trace(context, camera, footprint({ ...box, length: box.length + 0.5, width: box.width + 0.5 }));
  context.closePath();
  context.fillStyle = "rgb(255 210 63 / 0.25)";
  context.fill();
  strokeRimmed(context, HIGHLIGHT, "#2b2620");
}

/**
 * In the colours of the markers that `agora spots` shows in a real region.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Review["spots"]} spots
 */
export function drawSpots(context, camera, spots) {
  /** @type {(pose: Pose, colour: string, metres: number, fewestPixels: number) => void} */
  const draw = ({ position: { x, y, z }, headingRadians }, colour, metres, fewestPixels) => {
    const [left, top] = camera.project([x, y, z]);
    const reach = 2.5 * metres;
    context.beginPath();
    context.arc(left, top, Math.max(fewestPixels, metres * camera.scale), 0, 2 * Math.PI);
    trace(context, camera, [
      [x, y, z],
      [x + reach * Math.cos(headingRadians), y + reach * Math.sin(headingRadians), z],
    ]);
    context.fillStyle = colour;
    context.fill();
    context.stroke();
  };
  context.strokeStyle = "#2b2620";
  context.lineWidth = 1;
  for (const { spot, forThings, trouble } of spots) {
    if (forThings) draw(spot, "#f2c21a", 0.08, 1.5);
    else if (!trouble) draw(spot, "#2fb344", 0.2, 3);
    if (spot.perch) draw(spot.perch, "#2f7de0", 0.14, 2);
  }
  // Larger and on top, so that they stand out by more than their colour.
  for (const { spot, trouble } of spots) if (trouble) draw(spot, "#e02424", 0.35, 6);
}

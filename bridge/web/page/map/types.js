// The JSON of bridge/map/page.proto, which describes the fields.

/** @typedef {[number, number, number]} Point */
/** @typedef {{x: number, y: number, z: number, length: number, width: number, height: number, heading: number}} Box */
/** @typedef {{form: string, box: Box, colour: number}} Part */
/** @typedef {{id: string, name: string, label: string, box: Box, parts: Part[], trianglesCm: number[], colour: number}} Fixture */
/** @typedef {{label: string, box: Box}} Place */
/** @typedef {{west: number, south: number, columns: number, rows: number, step: number, heightsCm: number[], colour: number}} Ground */
/** @typedef {{ground: Ground, fixtures: Fixture[], places: Place[]}} MapData */
/** @typedef {{polygons: {corners: number[]}[]}} Mesh */
/** @typedef {{id: string, name: string, kind: string, label: string, box: Box}} Item */
/** @typedef {{id: string, name: string, label: string, role: string, visitor: boolean, box?: Box, goal: string, motive: string, holdings: Item[], path: number[], pose: string, sign: string, stature: number}} Person */
/** @typedef {{serial: number, speaker: string, label: string, text: string}} Speech */

export {};

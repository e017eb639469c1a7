// The JSON of bridge/authoring/report.proto, which describes the fields.

/** @import { Attempt } from "../common/methods.js" */
/** @import { NeedCurve } from "../common/need_chart.js" */
/** @import { MapData } from "../map/types.js" */

/** @typedef {{starts: number[], ends: number[], goals: number[], motives: number[], outcomes: number[]}} Timeline */
/** @typedef {{other: string, kinds: string[], liking: number}} Tie */
/** @typedef {{name: string, text: string, knowers: {agent: string, source: string, time: number}[]}} Story */
/** @typedef {{name: string, label: string, role: string, timeline: Timeline, curves: NeedCurve[], seconds: Record<string, number>, firstMoney: number, lastMoney: number, firstTies: Tie[], lastTies: Tie[]}} Life */
/** @typedef {{xs: number[], ys: number[], walking: number[], standing: number[]}} Heat */
/** @typedef {{from: string, to: string, kind: string, amount: number}} Transfer */
/** @typedef {{kind: string, made: number, handedOver: number, usedUp: number}} Good */
/** @typedef {{kind: string, name: string, reason: string, agent: string, time: number, count: number, agentCount: number, attempts: Attempt[]}} Failure */
/** @typedef {{object: string, spot: string, waits: number, abandoned: number, totalSeconds: number, longestSeconds: number, mostWaiting: number}} Queue */
/** @typedef {{kind: string, name: string, file: string, line: number}} Unused */
/** @typedef {{sentence: string, low: number, high: number, breach: string, tried: boolean, daysNeeded: number, unit: string, digits: number, atLeast?: number, atMost?: number, moreThan: string, perHours: number}} Verdict */

/**
 * @typedef {object} Report
 * @property {string} title
 * @property {string} seed
 * @property {number} seconds
 * @property {number} daySeconds
 * @property {number} startHour
 * @property {number} agentCount
 * @property {number} regionCount
 * @property {number} goalCount
 * @property {Life[]} lives
 * @property {number} timelineSeconds
 * @property {number} curveSeconds
 * @property {string[]} words
 * @property {MapData} map
 * @property {Heat} heat
 * @property {Transfer[]} transfers
 * @property {Good[]} goods
 * @property {Failure[]} failures
 * @property {Queue[]} queues
 * @property {Unused[]} unused
 * @property {Verdict[]} verdicts
 * @property {Story[]} stories
 * @property {number} trialSeeds
 * @property {Record<string, string>} labels
 */

export {};

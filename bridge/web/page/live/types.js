// The JSON of proto/agora/v1 and of page.proto's Frame, as far as it is used.

/** @import { Attempt } from "../common/methods.js" */
/** @import { Item, Person, Speech } from "../map/types.js" */

/** @typedef {{weekday: string, month: string, dayOfMonth: number, feasts: string[]}} CalendarDate */
/** @typedef {{name: string, title: string, state: string, hours: number[], players: string[]}} Scene */
/** @typedef {{emotion: string, intensity: number, toward: string, cause: string}} Feeling */
/** @typedef {{other: string, kinds: string[], liking: number}} Tie */
/** @typedef {{name: string, text: string, source: string, time: number}} News */
/** @typedef {{fromHour: number, toHour: number}} OpeningHours */
/** @typedef {{name: string, scenario: string, body: string, linked: boolean, day: number, hour: number, time: number, paused: boolean, speed: number, embedded: boolean, revision: number, scenarioError: string, openingHours?: OpeningHours, date?: CalendarDate, scenes: Scene[], facts: {fact: string, holds: boolean}[]}} Region */
/** @typedef {{region: Region, mapVersion: string, people: Person[], items: Item[], speech: Speech[], forgettings: number, run: string, daySeconds: number, warnings: string[], lastChange?: {label: string, removed: boolean}, unkept: string[]}} Frame */

/** @typedef {{name: string, state: string, intensity: number, reserve: string, comfortLow: number, comfortHigh: number, history: number[]}} Need */
/** @typedef {{name: string, depth: number, method: string, state: string, source: string}} PlanNode */
/** @typedef {{motive: string, goal: string, dueInSeconds: number}} QueuedGoal */
/** @typedef {{time: number, kind: string, name: string, reason: string, decisionId: number}} AgentEvent */
/** @typedef {{name: string, displayName: string, role: string, goal: string, motive: string, source: string, activity: string, money: number, needs: Need[], holdings: string[], memory: string[], planTree: PlanNode[], goalQueue: QueuedGoal[], recentEvents: AgentEvent[], mood: number, feelings: Feeling[], ties: Tie[], news: News[]}} Agent */

/** @typedef {{motive: string, state: string, intensity: number, calling: boolean, whyNot: string}} Rival */
/** @typedef {{id: number, day: number, hour: number, motive: string, goal: string, reason: string, interrupted: string, rivals: Rival[], attempts: Attempt[], attemptsLeftOut: number, outcome: string, outcomeReason: string}} Decision */
/** @typedef {{visitor: string, kind: string, text: string, agent: string, time: string, leftOut: number}} Concern */
/** @typedef {{text: string, count: number, agents: string[]}} Question */

/** @typedef {{position: {x: number, y: number, z: number}, headingRadians: number}} Pose */
/** @typedef {{spots: {spot: Pose & {perch?: Pose}, forThings: boolean, trouble: string}[], mistakes: {displayName: string, position: Pose["position"], text: string}[], lacks: string[]}} Review */

export {};

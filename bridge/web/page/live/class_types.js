// The JSON of proto/agora/v1/progress.proto.

/** @typedef {{name: string, task: string, asked: boolean, choices: string[]}} OpenStep */
/** @typedef {{title: string, finished: boolean, openSteps: OpenStep[], stepsDone: number, steps: number, score: number, topScore: number, hints: number, seconds: number, stuck: boolean}} QuestProgress */
/** @typedef {{visitor: string, here: boolean, purse: string, bag: {displayName: string, count: number}[], quests: QuestProgress[]}} Progress */
/** @typedef {{question: string, answer: string}} Note */

export {};

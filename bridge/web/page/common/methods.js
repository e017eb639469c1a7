// The methods of a search for a plan, with what became of each.

import { h } from "./dom.js";
import { tree, treeLine } from "./tree.js";

/** @typedef {{task: string, depth: number, method: string, source: string, chosen: boolean, ruledOutBy: string}} Attempt */

/** @param {Attempt[]} attempts */
export function methodTree(attempts) {
  return tree(attempts, ({ task, method, source, chosen, ruledOutBy }) =>
    h(
      "li",
      {
        class: chosen ? "chosen" : ruledOutBy.startsWith("is not tried") ? "untried" : "ruled-out",
      },
      treeLine(task, method, source),
      !chosen && h("p", {}, ruledOutBy),
    ),
  );
}

// Shows a list of nodes, each of which knows its depth, as nested lists.

import { h } from "./dom.js";

/**
 * @template {{depth: number}} Node
 * @param {Node[]} nodes Each is under the last before it that is less deep.
 * @param {(node: Node) => HTMLLIElement} itemFor
 */
export function tree(nodes, itemFor) {
  const root = h("ul", { class: "tree" });
  /** @type {{depth: number, item: HTMLElement}[]} */
  const above = [];
  for (const node of nodes) {
    while (above.length > 0 && above[above.length - 1].depth >= node.depth) above.pop();
    const parent = above.at(-1)?.item;
    const list = parent
      ? (parent.querySelector(":scope > ul") ?? parent.appendChild(h("ul")))
      : root;
    above.push({ depth: node.depth, item: list.appendChild(itemFor(node)) });
  }
  return root;
}

/**
 * @param {string} name Of a task or an action.
 * @param {string} method Empty for an action.
 * @param {string} source
 */
export function treeLine(name, method, source) {
  const text = h("span", {}, h("code", {}, name), " ", method && h("i", {}, `by ${method}`));
  return h("div", {}, text, h("cite", {}, source));
}

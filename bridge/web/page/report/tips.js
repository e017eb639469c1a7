// Shows on a tap what a drawing's <title> shows to a mouse that rests on it.

import { h } from "../common/dom.js";

const MARGIN = 8;

export const tip = h("p", { class: "tip", role: "status", hidden: true });

addEventListener("click", ({ target, pageX, pageY }) => {
  const title = target instanceof SVGElement && target.querySelector(":scope > title");
  tip.hidden = !title;
  if (!title) return;
  tip.textContent = title.textContent;
  const furthest = document.documentElement.clientWidth - tip.offsetWidth - MARGIN;
  tip.style.left = `${Math.max(MARGIN, Math.min(furthest, pageX - tip.offsetWidth / 2))}px`;
  tip.style.top = `${pageY - tip.offsetHeight - 2 * MARGIN}px`;
});

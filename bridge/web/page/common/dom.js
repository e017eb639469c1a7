// Builds the page's elements. A string always becomes text, never markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes A function listens to the event of that name.
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name, value);
    } else if (value !== false && value !== undefined) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return build(element, attributes, children);
}

/**
 * Leaves an element alone if it would look the same, so that a refresh takes
 * away neither the reader's selection nor the focus.
 * @param {Element} element
 * @param {Child[]} children
 */
export function show(element, ...children) {
  const fresh = document.createDocumentFragment();
  fresh.append(...present(children));
  const shown = element.childNodes;
  const isSame =
    fresh.childNodes.length === shown.length &&
    [...fresh.childNodes].every((child, index) => child.isEqualNode(shown[index]));
  if (!isSame) element.replaceChildren(fresh);
}

/**
 * Gives `parent` a child for each item. A child that it has for an item's key
 * stays, and so keeps the focus.
 * @template Item
 * @param {HTMLElement} parent
 * @param {Item[]} items
 * @param {(item: Item) => string} keyOf
 * @param {(item: Item) => HTMLElement} make
 */
export function showEach(parent, items, keyOf, make) {
  const children = /** @type {HTMLElement[]} */ ([...parent.children]);
  const unused = new Map(children.map((child) => [child.dataset.key, child]));
  const wanted = items.map((item) => {
    const key = keyOf(item);
    const child = unused.get(key) ?? make(item);
    unused.delete(key);
    child.dataset.key = key;
    return child;
  });
  children.filter((child) => !wanted.includes(child)).forEach((child) => child.remove());
  wanted.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index]);
  });
  return wanted;
}

/**
 * Has `act` run once for a double click, and not again until its promise, if it
 * gives one, is settled.
 * @param {() => unknown} act
 */
function once(act) {
  let busy = false;
  return async (/** @type {UIEvent} */ event) => {
    event.preventDefault();
    if (busy || event.detail > 1) return;
    busy = true;
    try {
      await act();
    } finally {
      busy = false;
    }
  };
}

/**
 * @param {string} label
 * @param {() => unknown} click
 * @param {Attributes} attributes
 */
export function button(label, click, attributes = {}) {
  return repeater(label, once(click), attributes);
}

/**
 * A button of which every click counts, however quick.
 * @param {string} label
 * @param {(event: UIEvent) => unknown} click
 * @param {Attributes} attributes
 */
export function repeater(label, click, attributes = {}) {
  return h("button", { type: "button", click, ...attributes }, label);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/**
 * A row of controls, with a button that Enter presses too.
 * @param {string} action
 * @param {() => unknown} submit
 * @param {Child[]} controls
 */
export function form(action, submit, ...controls) {
  const click = (/** @type {UIEvent} */ event) => event.detail > 1 && event.preventDefault();
  return h("form", { submit: once(submit) }, ...controls, h("button", { click }, action));
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function section(title, ...children) {
  return h("section", { "aria-label": title }, h("h3", {}, title), ...children);
}

/**
 * A button that is either pressed or not.
 * @param {string} label
 * @param {(pressed: boolean) => void} changed
 */
export function toggle(label, changed) {
  const element = button(label, () => {
    const pressed = element.getAttribute("aria-pressed") !== "true";
    element.setAttribute("aria-pressed", String(pressed));
    changed(pressed);
  });
  element.setAttribute("aria-pressed", "false");
  return element;
}

/** @param {string} text */
export function note(text) {
  return h("p", { class: "note" }, text);
}

/**
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function table(headings, rows) {
  /** @type {(tag: "th" | "td", cells: Child[]) => Node} */
  const row = (tag, cells) =>
    h("tr", {}, ...cells.map((cell, i) => h(tag, { "data-heading": headings[i] }, cell)));
  const body = h("tbody", {}, ...rows.map((cells) => row("td", cells)));
  return h("table", {}, h("thead", {}, row("th", headings)), body);
}

/**
 * A table that a narrow screen may show as a list of its rows.
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function tableOrNone(headings, rows) {
  return rows.length > 0 ? h("div", { class: "wide" }, table(headings, rows)) : h("p", {}, "None.");
}

/** @param {string} colour */
export function swatch(colour) {
  const element = h("span", { class: "swatch" });
  element.style.background = colour;
  return element;
}

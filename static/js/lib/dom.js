// Building and finding elements. Strings only ever become text, never markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

const SPRITE = new URL("../../img/sprite.svg", import.meta.url);

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** A shape from the sprite. @param {string} name @param {Attributes} box */
export function shape(name, box = {}) {
  return svg("use", { href: `${SPRITE}#${name}`, ...box });
}

/** @param {string} name */
export function icon(name) {
  return svg("svg", { class: "icon", "aria-hidden": "true" }, shape(name));
}

/** Text for screen readers alone. @param {string} text */
export function spoken(text) {
  return el("span", { class: "visually-hidden" }, text);
}

/** @param {Child} label @param {() => unknown} action @param {Attributes} attributes */
export function button(label, action, attributes = {}) {
  const element = el("button", { type: "button", class: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/**
 * @template {Element} [Type=HTMLElement]
 * @param {string} selector
 * @param {new () => Type} [type]
 * @param {ParentNode} root
 * @returns {Type}
 */
export function find(selector, type, root = document) {
  const found = root.querySelector(selector);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`The page lacks ${selector}.`);
  return /** @type {Type} */ (found);
}

/**
 * Rebuild an element's children only when `inputs` have changed, which spares the focus and any
 * running animation.
 * @param {Element} element @param {unknown} inputs @param {() => Child[]} build
 */
export function redraw(element, inputs, build) {
  const key = JSON.stringify(inputs);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  element.replaceChildren();
  fill(element, {}, build());
}

/** Empty an element, until it is next drawn. @param {Element} element */
export function erase(element) {
  drawnFrom.delete(element);
  element.replaceChildren();
}

/**
 * Give a list one child for each key, keeping the children whose keys stay.
 * @param {HTMLElement} list @param {string[]} keys @param {(key: string) => HTMLElement} create
 */
export function keyedChildren(list, keys, create) {
  const children = /** @type {HTMLElement[]} */ ([...list.children]);
  for (const child of children) {
    if (!keys.includes(child.dataset.key ?? "")) child.remove();
  }
  return keys.map((key, index) => {
    const child = children.find(({ dataset }) => dataset.key === key) ?? create(key);
    child.dataset.key = key;
    if (list.children[index] !== child) list.insertBefore(child, list.children[index] ?? null);
    return child;
  });
}

/**
 * @template {Element} Type
 * @param {Type} element @param {Attributes} attributes @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === true) element.setAttribute(name, "");
    else if (value || value === 0) element.setAttribute(name, String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

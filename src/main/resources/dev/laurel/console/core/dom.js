// Builds and updates the page. No string is ever parsed as markup.

const SVG = "http://www.w3.org/2000/svg";
const HANDLERS = ["onclick", "oninput", "onchange", "onsubmit"];

/**
 * An element, as in `el("a.button", {href}, "Open")`. The attributes may be left out. Children are
 * nodes, text, or lists of those; null, undefined, false and "" are dropped.
 */
export function el(selector, ...rest) {
  return build((tag) => document.createElement(tag), selector, rest);
}

/** As `el`, for the parts of a drawing. */
export function svg(selector, ...rest) {
  return build((tag) => document.createElementNS(SVG, tag), selector, rest);
}

/** One of Laurel's messages, with what it puts between backticks as code. */
export const prose = (text) =>
  text.split(/`([^`\n]*)`/).map((part, at) => (at % 2 === 1 ? el("code", part) : part));

/** Makes the parent's children look like these, keeping focus, selection and open `details`. */
export function patch(parent, ...children) {
  const wanted = nodes(children);
  const keys = new Set(wanted.map(keyOf));
  const keyed = new Map();
  for (const old of [...parent.childNodes].filter(keyOf)) {
    if (keys.has(keyOf(old))) keyed.set(keyOf(old), old);
    else old.remove();
  }
  let next = parent.firstChild;
  for (const node of wanted) {
    const old = keyOf(node) ? keyed.get(keyOf(node)) : next && !keyOf(next) && next;
    keyed.delete(keyOf(node));
    const kept = old && old.nodeName === node.nodeName ? update(old, node) : node;
    if (kept === next) next = next.nextSibling;
    else parent.insertBefore(kept, next);
  }
  while (next?.nextSibling) next.nextSibling.remove();
  next?.remove();
}

function build(create, selector, rest) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (isShown(value)) element.setAttribute(name, value);
  }
  if (classes.length > 0) element.classList.add(...classes);
  element.append(...nodes(rest));
  return element;
}

function update(old, node) {
  if (old === node) return old;
  if (old instanceof Text) {
    if (old.data !== node.data) old.data = node.data;
    return old;
  }
  for (const name of old.getAttributeNames()) {
    if (!node.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  for (const name of HANDLERS) old[name] = node[name];
  patch(old, [...node.childNodes]);
  return old;
}

const isShown = (value) => value != null && value !== false;
const keyOf = (node) => node.dataset?.key;
const nodes = (children) =>
  children
    .flat(Infinity)
    .filter((child) => isShown(child) && child !== "")
    .map((child) => (child instanceof Node ? child : new Text(String(child))));

// Screens are functions from state to a tree made with `h`. Each redraw changes only what differs,
// so elements persist, and keep their focus and their animations. Strings are only ever text.

/**
 * @typedef {object} Tree
 * @property {string} selector A tag and its fixed classes: `button.primary`.
 * @property {Record<string, any>} props Attributes and `on…` handlers, besides `key` (identity
 *   among siblings), `vars` (CSS variables) and `mount` (called once the element is in the page).
 * @property {(Tree | string)[]} children
 */
/** @typedef {Tree | string | number | false | null | undefined | Children} Child */
/** @typedef {Child[]} Children */

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = ["value", "checked"];

/** @type {WeakMap<Node, {key: string, tree?: Tree}>} */
const drawn = new WeakMap();
/** @type {(() => void)[]} */
const afterwards = [];
let draw = () => {};
let isDue = false;

/** @type {(selector: string, props?: Tree["props"] | null, ...children: Child[]) => Tree} */
export const h = (selector, props, ...children) => ({
  selector,
  props: props ?? {},
  children: flattened(children),
});

/** Class names from conditions. @type {(conditions: Record<string, unknown>) => string} */
export const classes = (conditions) =>
  Object.keys(conditions)
    .filter((name) => conditions[name])
    .join(" ");

/**
 * @param {() => Child} page
 * @param {(change: () => void) => void} around Makes the change, and may measure before and after.
 */
export function show(page, around = (change) => change()) {
  const root = /** @type {Element} */ (document.getElementById("root"));
  draw = () => {
    isDue = false;
    around(() => patchChildren(root, flattened([page()])));
    for (const task of afterwards.splice(0)) task();
  };

  draw();
}

/** Handlers made with `h` need not call this. @param {() => void} [then] */
export function redraw(then) {
  if (then) afterwards.push(then);
  if (!isDue) requestAnimationFrame(() => draw());
  isDue = true;
}

/** @type {(children: Child[]) => (Tree | string)[]} */
const flattened = (children) =>
  children.flatMap((child) => {
    if (Array.isArray(child)) return flattened(child);
    return typeof child === "number" ? [String(child)] : child ? [child] : [];
  });

/** @param {Element} parent @param {(Tree | string)[]} children */
function patchChildren(parent, children) {
  const keys = keysOf(children);
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const key = drawn.get(node)?.key ?? "";
    if (keys.includes(key)) kept.set(key, node);
    else node.remove();
  }
  let next = parent.firstChild;
  children.forEach((child, index) => {
    const node = kept.get(keys[index]) ?? create(child, parent);
    if (typeof child !== "string") patch(node, child, keys[index]);
    else {
      if (node.data !== child) node.data = child;
      drawn.set(node, { key: keys[index] });
    }
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  });
}

/** @param {(Tree | string)[]} children */
function keysOf(children) {
  const seen = new Map();
  return children.map((child) => {
    const kind = typeof child === "string" ? "" : `${child.selector} ${child.props.key ?? ""}`;
    seen.set(kind, (seen.get(kind) ?? 0) + 1);
    return `${kind} ${seen.get(kind)}`;
  });
}

/** @param {Tree | string} child @param {Element} parent */
function create(child, parent) {
  if (typeof child === "string") return document.createTextNode(child);
  const [tag] = child.selector.split(".");
  const isSvg = tag === "svg" || parent.namespaceURI === SVG;
  const element = isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
  if (child.props.mount) afterwards.push(() => child.props.mount(element));
  return element;
}

/** @param {HTMLElement} element @param {Tree} tree @param {string} key */
function patch(element, tree, key) {
  const before = drawn.get(element)?.tree;
  if (before === tree) return;
  drawn.set(element, { key, tree });
  const [old, props] = [before?.props ?? {}, tree.props];
  if (!before || old.class !== props.class) {
    const names = [...tree.selector.split(".").slice(1), props.class].filter(Boolean);
    setAttribute(element, "class", names.join(" ") || null);
  }
  for (const name in { ...old, ...props }) {
    if (name === "vars") setVariables(element, old.vars ?? {}, props.vars ?? {});
    else if (["class", "key", "mount", ...LIVE_PROPERTIES].includes(name)) continue;
    else if (name.startsWith("on")) Reflect.set(element, name, redrawing(props[name]));
    else if (old[name] !== props[name]) setAttribute(element, name, props[name]);
  }
  patchChildren(element, tree.children);
  // Only when the state has changed, or a redraw would undo what is being typed.
  for (const name of LIVE_PROPERTIES) {
    if (name in props && (name === "checked" || old[name] !== props[name]))
      Reflect.set(element, name, props[name]);
  }
}

/** @param {Element} element @param {string} name @param {unknown} value */
function setAttribute(element, name, value) {
  const isAria = name.startsWith("aria-");
  if (value === null || value === undefined || (value === false && !isAria))
    element.removeAttribute(name);
  else element.setAttribute(name, value === true && !isAria ? "" : String(value));
}

/** @param {HTMLElement} element @param {Tree["props"]} old @param {Tree["props"]} now */
function setVariables(element, old, now) {
  for (const name in { ...old, ...now }) {
    if (old[name] !== now[name]) element.style.setProperty(`--${name}`, now[name] ?? "");
  }
}

/** @param {((event: Event) => unknown) | undefined} handler */
function redrawing(handler) {
  if (!handler) return null;
  return (/** @type {Event} */ event) => {
    handler(event);
    redraw();
  };
}

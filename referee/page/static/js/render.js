// Brings an element's children in line with a template. A node whose place, or `key`, and type are unchanged
// stays in the document, and so keeps its focus, its typed text and its running animation.

const SVG = "http://www.w3.org/2000/svg";
const SPELLED_OUT = /^(aria-|spellcheck)/;
const drawn = new WeakMap();

export function render(tree, parent) {
  const refs = [];
  drawChildren(tree, parent, refs);
  // Only now is everything in the document, where it can take the focus.
  for (const call of refs) call();
}

// Yields each element or text with an id made of the path that leads to it.
function* leaves(tree, path) {
  if (Array.isArray(tree)) {
    for (const [at, child] of tree.entries()) {
      yield* leaves(child, `${path}/${child?.props?.key === undefined ? at : ""}`);
    }
  } else if (typeof tree?.type === "function") {
    const { key, ...props } = tree.props;
    yield* leaves(tree.type(props), `${path} ${tree.type.name} ${key}`);
  } else if (tree?.type) {
    yield [`${path} ${tree.type} ${tree.props.key}`, tree];
  } else if (typeof tree === "number" || (typeof tree === "string" && tree)) {
    yield [path, String(tree)];
  }
}

function drawChildren(tree, parent, refs) {
  const before = drawn.get(parent) ?? new Map();
  const after = new Map();
  for (let [id, leaf] of leaves(tree, "")) {
    while (after.has(id)) id += "+";
    const old = before.get(id);
    after.set(id, { leaf, node: old?.node ?? create(leaf, parent), oldProps: old?.leaf.props ?? {} });
  }
  drawn.set(parent, after);
  for (const [id, { node }] of before) if (!after.has(id)) node.remove();
  for (const [at, { leaf, node, oldProps }] of [...after.values()].entries()) {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
    if (leaf.props) update(node, leaf.props, oldProps, refs);
    else if (node.data !== leaf) node.data = leaf;
  }
}

function create(leaf, parent) {
  if (!leaf.type) return document.createTextNode("");
  return document.createElementNS(leaf.type === "svg" ? SVG : parent.namespaceURI, leaf.type);
}

function update(element, { children, key, ref, ...props }, oldProps, refs) {
  drawChildren(children, element, refs);
  for (const name of Object.keys({ ...oldProps, ...props })) {
    if (!["children", "key", "ref"].includes(name) && props[name] !== oldProps[name]) {
      setProp(element, name, props[name]);
    }
  }
  if (ref && ref !== oldProps.ref) refs.push(() => ref(element));
}

function setProp(element, name, value) {
  if (/^on[A-Z]/.test(name)) {
    element[name.toLowerCase()] = value ? (event) => void value(event) : null;
  } else if (name === "style") {
    // The content security policy forbids the attribute, but not this.
    for (const [property, setting] of Object.entries(value ?? {})) element.style.setProperty(property, setting);
  } else if (name === "value") {
    // Setting it to what has just been typed would move the caret.
    if (element.value !== value || element.tagName === "OPTION") element.value = value;
  } else if (value === undefined || value === null || (value === false && !SPELLED_OUT.test(name))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true && !SPELLED_OUT.test(name) ? "" : value);
  }
}

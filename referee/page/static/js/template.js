// html`<p class=${look}>${text}</p>` as a tree of { type, props }. A value is never parsed as markup.
// A type may be a function of its props: <${Button} />, closed by <//> when it has children.

const HOLE = "\0";
const ATTRIBUTE = /\.\.\.\0|([\w:-]+)(?:=(?:"([^"]*)"|(\0)))?/g;
const TOKEN = /<(\/)[^>]*>|<(\0|[\w-]+)((?:"[^"]*"|[^">])*?)(\/?)>|\0|[^<\0]+/g;

export function html(strings, ...values) {
  const next = () => values.shift();
  const open = [{ props: { children: [] } }];
  for (const [token, closes, tag, attributes, empty] of strings.join(HOLE).matchAll(TOKEN)) {
    const { children } = open.at(-1).props;
    if (closes) {
      open.pop();
    } else if (tag) {
      const node = { type: tag === HOLE ? next() : tag, props: readProps(attributes, next) };
      children.push(node);
      if (!empty) {
        node.props.children = [];
        open.push(node);
      }
    } else {
      // A line break in a template is layout, not text.
      children.push(token === HOLE ? next() : token.replace(/^\s*\n\s*|\s*\n\s*$/g, ""));
    }
  }
  const roots = open[0].props.children.filter((child) => child !== "");
  return roots.length === 1 ? roots[0] : roots;
}

function readProps(attributes, next) {
  const props = {};
  for (const [, name, quoted, hole] of attributes.matchAll(ATTRIBUTE)) {
    if (name) props[name] = hole ? next() : (quoted?.replaceAll(HOLE, next) ?? true);
    else Object.assign(props, next());
  }
  return props;
}

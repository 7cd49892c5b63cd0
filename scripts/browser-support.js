// An ESLint plugin that refuses what the oldest supported browsers lack, by MDN's compatibility data.
//
// It goes by name, as it has no types: a name is refused if no feature of that name is supported.

import data from "@mdn/browser-compat-data" with { type: "json" };

// static/css/site.css shows older ones a message, and docs/playing.md names these.
const OLDEST = { chrome: 111, firefox: 121, safari: 16.4, safari_ios: 16.4 };

/** The data has "16.4" or "≤18", and "preview", false or nothing for never. */
function version(text) {
  return Number.parseFloat(String(text).replace("≤", "")) || Infinity;
}

/** The oldest browsers that lack a feature. */
function lackedBy({ __compat: { support } }) {
  const hasIt = (browser) => (record) =>
    !(record.prefix || record.alternative_name || record.flags) &&
    version(record.version_added) <= OLDEST[browser] &&
    version(record.version_removed) > OLDEST[browser];
  return Object.keys(OLDEST).filter((browser) => ![support[browser]].flat().some(hasIt(browser)));
}

/** The [name, feature] pairs one level down. */
function children(...parents) {
  return parents.flatMap(Object.entries).filter(([, feature]) => feature.__compat);
}

function grandchildren(...parents) {
  return children(...parents.flatMap(Object.values));
}

/** Each name, with the browsers that lack its best-supported feature. */
function byName(features) {
  const names = new Map();
  for (const [name, feature] of features) {
    const browsers = lackedBy(feature);
    if (browsers.length < (names.get(name)?.length ?? Infinity)) names.set(name, browsers);
  }
  return names;
}

const { api, css, javascript } = data;
const owners = { ...api, ...javascript.builtins };
const globals = byName(children(owners, api.Window));
const methods = byName(grandchildren(owners, javascript.builtins.Intl));
const properties = byName(children(css.properties));
const functions = byName([...children(css.types), ...grandchildren(css.types)]);
const units = byName(children(css.types.length));
const selectors = byName(children(css.selectors));
const atRules = byName(children(css["at-rules"]));

/** A shorthand such as `grid-template` takes the keywords of its longhands. */
function keywordsOf(property) {
  const family = children(css.properties).filter(([name]) => `${name}-`.startsWith(`${property}-`));
  return byName(children(...family.map(([, feature]) => feature)));
}

/** For `URL.canParse` or `navigator.share`, where the object's name tells its interface. */
function membersOf(object) {
  const owner = owners[object] ?? owners[object.replace(/^./, (first) => first.toUpperCase())];
  const members = children(owner ?? {});
  return byName(members.map(([name, feature]) => [name.replace(/_static$/, ""), feature]));
}

function create(context) {
  const [{ allow }] = context.options;
  const check = (names, node, name) => {
    const browsers = names.get(name)?.map((browser) => `${browser} ${OLDEST[browser]}`);
    if (!browsers?.length || allow.includes(name)) return;
    context.report({ node, message: `${name} is missing from ${browsers.join(", ")}.` });
  };
  return {
    Program(program) {
      for (const { identifier } of context.sourceCode.getScope(program).through) {
        check(globals, identifier, identifier.name);
      }
    },
    "MemberExpression[computed=false]"(node) {
      const { object, property, parent } = node;
      const isOfGlobal = /^([A-Z]|document$|navigator$|window$|crypto$)/.test(object.name ?? "");
      if (isOfGlobal) check(membersOf(object.name), property, property.name);
      // The site's own methods share single words, such as `pick`, with new features.
      else if (parent.callee === node && /[A-Z]/.test(property.name)) {
        check(methods, property, property.name);
      }
    },
    "Block > Declaration"(node) {
      const { children: siblings } = context.sourceCode.getParent(node);
      if (siblings.some(({ property }) => property === `-webkit-${node.property}`)) return;
      check(properties, node, node.property);
      if (allow.includes(node.property)) return;
      // As text, since the parser leaves a custom property's value unread.
      const value = context.sourceCode.getText(node.value);
      const keywords = keywordsOf(node.property);
      for (const [, name, bracket] of value.matchAll(/([\w-]+)(\()?/g)) {
        check(bracket ? functions : keywords, node, name);
      }
    },
    Dimension: (node) => check(units, node, node.unit),
    "PseudoClassSelector, PseudoElementSelector": (node) => check(selectors, node, node.name),
    Atrule: (node) => check(atRules, node, node.name),
  };
}

export default { rules: { supported: { meta: { schema: false }, create } } };

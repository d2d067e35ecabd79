// Holds the browsers that the page and the manual name against MDN's data on what the page uses.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const BROWSERS = ["Chrome", "Firefox", "Safari"];
/** The page only looks a little different without these. */
const OPTIONAL = /^(font-family|scrollbar-width)/;
const root = new URL("../../", import.meta.url);
const read = (path) => readFileSync(new URL(path, root), "utf8");

function sources(extension) {
  const within = (folder) => readdirSync(new URL(folder, root), { recursive: true }).map((name) => folder + name);
  const paths = ["crates/web/page/", "crates/site/static/"].flatMap(within).filter((path) => path.endsWith(extension));
  return paths.map((path) => read(path).replace(/\/\*.*?\*\/|(?<!:)\/\/[^\n]*/gs, "")).join("\n");
}

/** Every feature below `tree` that has this name. */
const named = (tree, name) =>
  Object.entries(tree).flatMap(([key, branch]) =>
    key === "__compat" ? [] : [...(key === name && branch.__compat ? [branch] : []), ...named(branch, name)],
  );

/** The first version with the feature as the page writes it, or Infinity. */
function since(feature, browser, prefix) {
  const ways = [feature.__compat.support[browser.toLowerCase()]].flat();
  const usable = ways.filter((way) => !way.flags && !way.alternative_name && [undefined, prefix].includes(way.prefix));
  return Math.min(...usable.map((way) => Number.parseFloat(String(way.version_added).replace("≤", "")) || Infinity));
}

/** Each name that is used, with the features that it may stand for. */
function* uses() {
  const [css, js] = [sources(".css"), sources(".js")];
  const names = (text, pattern) => new Set([...text.matchAll(pattern)].map((match) => match[1]));
  for (const [, property, value] of css.matchAll(/^\s+([a-z][a-z-]*):\s([^;{]+);/gm)) {
    const feature = data.css.properties[property];
    yield [property, [feature], css.includes(`-webkit-${property}:`) ? "-webkit-" : undefined];
    for (const word of names(value, /([a-z][a-z-]*)/g)) yield [`${property}: ${word}`, [feature?.[word]], "-webkit-"];
  }
  for (const name of names(css, /(?<![:\w-])([a-z-]+)\(/g)) yield [`${name}()`, named(data.css.types, name)];
  for (const name of names(css, /:([a-z-]+)/g)) yield [`:${name}`, [data.css.selectors[name]]];
  for (const name of names(css, /@([a-z-]+)/g)) yield [`@${name}`, [data.css["at-rules"][name]]];
  yield ["nesting", [data.css.selectors.nesting]];
  yield ["SIMD", [data.webassembly["fixed-width-SIMD"]]];
  yield ["module workers", [data.api.Worker.Worker.ecmascript_modules]];
  for (const name of names(js, /\b(?:new|instanceof) ([A-Z]\w+)/g)) yield [name, [data.api[name]]];
  for (const name of names(js, /\bnavigator\.(\w+)/g)) yield [name, [data.api.Navigator[name]]];
  // Without types, a member is known by its name alone. These are the kinds of object that the page has many of.
  const { Document, Element, HTMLElement, Window } = data.api;
  const owners = [...Object.values(data.javascript.builtins), Document, Element, HTMLElement, Window];
  const own = names(js, /^\s*(?:export |static |async |get |function\*? |const )*(\w+)(?:\(.*\) \{| =)/gm);
  for (const name of names(js, /\.(\w+)\(/g))
    if (!own.has(name)) yield [`.${name}()`, owners.map((each) => each[name])];
}

test("the oldest browsers that are named are the oldest that have all that the page uses", () => {
  const known = [...uses()].map(([name, features, prefix]) => [
    name,
    features.filter((each) => each?.__compat),
    prefix,
  ]);
  const needs = BROWSERS.map((browser) => {
    const versions = known
      .filter(([name, features]) => !OPTIONAL.test(name) && features.length > 0)
      .map(([name, features, prefix]) => [Math.min(...features.map((each) => since(each, browser, prefix))), name]);
    const [version, name] = versions.reduce((latest, each) => (each[0] > latest[0] ? each : latest));
    return { claim: `${browser} ${version}`, name };
  });
  for (const path of ["docs/site.md", "crates/web/page/index.html"]) {
    const text = read(path).replace(/\s+/g, " ");
    for (const { claim, name } of needs) assert.ok(text.includes(claim), `${path} must name ${claim}, for ${name}`);
  }
});

// Builds elements. Strings only ever become text nodes or attribute values, so a game's text cannot become markup.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Attributes} attributes
 * @param {() => unknown} action
 * @param {(Node | string)[]} children
 */
export function button(attributes, action, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", action);
  return element;
}

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`The page has no ${type.name} #${id}.`);
  return element;
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/**
 * @param {string} id
 * @param {(event: MouseEvent) => unknown} action
 */
export function onClick(id, action) {
  const element = find(id, HTMLButtonElement);
  element.addEventListener("click", action);
  return element;
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onSubmit(id, action) {
  part(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/**
 * Leaves the same text alone, since a screen reader speaks whenever it is set.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (part(id).textContent !== text) part(id).textContent = text;
}

/** On a small screen the status line starts below the board, where a result may be cut off. */
export function revealResult() {
  const status = document.querySelector("#status:is(.ending, .right, .wrong)");
  if (status && status.getBoundingClientRect().bottom > innerHeight) status.scrollIntoView({ block: "nearest" });
}

export function scrollToBoard() {
  scrollTo({ top: 0 });
  revealResult();
}

/** @param {string} text The page's own, and never a user's. */
export const parseSvg = (text) => new DOMParser().parseFromString(text, "image/svg+xml").documentElement;

/**
 * A copy, since the file may change while the page still needs it.
 * @param {File} file
 */
export async function contentOf(file) {
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`The browser cannot read ${file.name}.`);
  });
  return new Blob([bytes]);
}

/** @type {(text: string, name: string, type?: string) => void} */
export function download(text, name, type = "application/x-chess-pgn") {
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/**
 * Leaves an element alone if it already shows the same, which saves painting it again.
 * @param {string} id
 * @param {Element[]} children
 */
export function update(id, children) {
  const old = part(id).children;
  const same = old.length === children.length && children.every((child, index) => child.isEqualNode(old[index]));
  if (!same) part(id).replaceChildren(...children);
}

/**
 * Replaces a menu's options only when they differ, so that an open menu stays open.
 * @param {HTMLSelectElement} select
 * @param {[value: string, label: string][]} options
 * @param {string} chosen
 */
export function setOptions(select, options, chosen) {
  if (String([...select.options].map(({ value, text }) => [value, text])) !== String(options)) {
    select.replaceChildren(...options.map(([value, label]) => new Option(label, value)));
  }
  if (select.value !== chosen) select.value = chosen;
}

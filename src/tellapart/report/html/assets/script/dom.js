// Making elements. Text from cases and models enters the page only here, and only as text.

/** `kind` is a tag and its classes, as in "a.score". Children that are false or empty are left out. */
function make(kind, attributes = {}, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (value || value === 0) element.setAttribute(name, value);
  }
  return fill(element, children);
}

function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

/** Its content is made when it is first opened. */
function folded(kind, title, content) {
  const details = make(`details.${kind}`, {}, make("summary", {}, title));
  details.addEventListener("toggle", () => details.append(...[content()].flat(Infinity).filter(Boolean)), { once: true });
  return details;
}

/** `options` are pairs of a value and its words. */
function menu(attributes, options, chosen, onChange) {
  const select = make("select", attributes, options.map(([value, words]) => Object.assign(make("option", {}, words), { value })));
  select.value = chosen ?? "";
  select.addEventListener("change", () => onChange(select.value));
  return select;
}

/** What stands between backticks is set as code. */
const withCode = (sentence) => sentence.split(/`([^`\n]+)`/).map((each, place) => place % 2 ? make("code", {}, each) : each);

/** A long name then wraps where its parts meet. */
const breakable = (name) => make("bdi", {}, name.split(/(?<=[:/])(?=[^/])|(?=@)/).map((each, place) => [place > 0 && make("wbr"), each]));

const number = (value) => value.toLocaleString("en");
const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

/** A link that looks like a button. Without an address, it is greyed. */
function button(words, href, attributes = {}) {
  return href ? make("a.button", { href, ...attributes }, words) : make("span.button", {}, words);
}

function scoreChip(cell, href, attributes = {}) {
  return make(`${href ? "a" : "span"}.score.${cell.shade}`, { href, title: cell.remark, ...attributes }, cell.words);
}

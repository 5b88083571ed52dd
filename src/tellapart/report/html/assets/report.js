"use strict";

const dialog = document.getElementById("trial");
const body = document.getElementById("trial-body");
let evidence;

// Text from cases and models enters the page only here, and only as text.
function add(parent, tag, words = "", className = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = words;
  element.className = className;
  return element;
}

function addFolded(parent, title) {
  const details = add(parent, "details");
  add(details, "summary", title);
  return details;
}

async function addReplay(parent, content) {
  const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const { width, height, frames } = await new Response(unpacked).json();
  const size = 14;
  const canvas = Object.assign(add(parent, "canvas"), { width: width * size, height: height * size });
  const caption = add(parent, "p", "", "note");
  const button = add(parent, "button", "Play");
  const slider = Object.assign(add(parent, "input"), { type: "range", min: 1, max: frames.length, value: 1, ariaLabel: "Move" });
  const pen = canvas.getContext("2d");

  function draw() {
    let rows = Array.from({ length: height }, () => []);
    let full = [], rising = null;
    for (const [colour, cells, removed, , hole] of frames.slice(0, slider.value)) {
      rows = [...full.map(() => []), ...rows.filter((_, y) => !full.includes(y))];
      if (Number.isInteger(rising)) {
        rows = [...rows.slice(1), Array(width).fill(-1)];
        delete rows.at(-1)[rising];
      }
      for (const cell of cells) rows[Math.floor(cell / width)][cell % width] = colour;
      [full, rising] = [removed, hole];
    }
    pen.fillStyle = "#1d2127";
    pen.fillRect(0, 0, canvas.width, canvas.height);
    rows.forEach((row, y) => row.forEach((colour, x) => {
      pen.fillStyle = `hsl(${190 + colour * 51} ${colour < 0 ? 0 : 60}% ${full.includes(y) ? 88 : 58}%)`;
      pen.fillRect(x * size, y * size, size - 1, size - 1);
    }));
    caption.textContent = `Move ${slider.value} of ${frames.length}, score ${frames[slider.value - 1][3].toLocaleString("en")}`;
  }

  let timer;
  function toggle() {
    timer = timer ? clearInterval(timer) : setInterval(step, 120);
    button.textContent = timer ? "Pause" : "Play";
  }
  function step() {
    slider.stepUp();
    draw();
    if (slider.value === slider.max || !canvas.checkVisibility()) toggle();
  }
  button.addEventListener("click", () => {
    if (!timer && slider.value === slider.max) slider.value = 1;
    toggle();
  });
  slider.addEventListener("input", draw);
  draw();
}

function addAttachment(parent, kind, title, content) {
  if (kind === "replay") {
    const holder = addFolded(parent, title);
    holder.className = "replay";
    holder.addEventListener("toggle", () => addReplay(holder, content), { once: true });
    return;
  }
  add(parent, "h4", title);
  if (kind === "image") {
    Object.assign(add(parent, "img"), { alt: title, src: `data:image/png;base64,${content}` });
  } else if (kind === "diff") {
    const block = add(parent, "pre");
    for (const line of content.split("\n")) add(block, "span", line, { "+": "h3", "-": "h1" }[line[0]]);
  } else {
    add(parent, "pre", content);
  }
}

function addTrial(trial, isOneOfSeveral, texts) {
  const section = add(body, "section");
  add(section, "h3", (isOneOfSeveral ? `Repeat ${trial.repeat}: ` : "") + texts[trial.outcome]);
  add(section, "p", texts[trial.reason], "words");
  const facts = add(section, "ul", "", "facts note");
  for (const fact of trial.facts) add(facts, "li", texts[fact]);
  const diffs = add(section, "div", "", "diffs");
  for (const [kind, title, content] of trial.attachments) {
    addAttachment(kind === "diff" ? add(diffs, "div") : section, kind, texts[title], texts[content]);
  }
  for (const line of trial.lines) {
    const [speaker, heading, words] = line.map((position) => texts[position]);
    if (speaker !== "system") add(section, "h4", heading);
    add(speaker === "system" ? addFolded(section, heading) : section, "p", words, `words ${speaker}`);
  }
}

function openTrial(hash) {
  if (!/^#s\d+-c\d+-[A-Z]/.test(hash)) return;
  evidence ??= JSON.parse(document.getElementById("evidence").textContent);
  const { texts, cells } = evidence;
  const cell = cells[hash.slice(1)];
  if (!cell) return;
  document.getElementById("trial-title").textContent = `${texts[cell.player]} on ${texts[cell.case]}`;
  body.replaceChildren();
  if (cell.isControl) add(body, "p", "This player is a scripted control, not a model.", "note");
  const content = addFolded(body, "The case");
  for (const [name, value] of cell.fields) {
    add(content, "h4", texts[name]);
    add(content, "p", texts[value], "words");
  }
  for (const trial of cell.repeats) addTrial(trial, cell.repeats.length > 1, texts);
  dialog.showModal();
  body.scrollTop = 0;
}

function neighbour(link, key) {
  const row = link.closest("[data-row]");
  const place = link.closest("[data-row] > *");
  const direction = ["ArrowLeft", "ArrowUp"].includes(key) ? "previousElementSibling" : "nextElementSibling";
  const isVertical = ["ArrowUp", "ArrowDown"].includes(key);
  const column = [...row.children].indexOf(place);
  for (let next = (isVertical ? row : place)[direction]; next; next = next[direction]) {
    const holder = isVertical ? next.children[column] : next;
    const found = holder.matches("a") ? holder : holder.querySelector("a");
    if (found) return found;
  }
  return null;
}

// A grid is one stop for Tab, however many cells it has. Arrow keys move inside it.
for (const group of document.querySelectorAll("[data-arrows]")) {
  const links = group.querySelectorAll("a");
  let current = links[0];
  for (const link of links) link.tabIndex = link === current ? 0 : -1;
  group.addEventListener("focusin", ({ target }) => {
    if (!target.matches("a")) return;
    current.tabIndex = -1;
    current = target;
    current.tabIndex = 0;
  });
  group.addEventListener("keydown", (event) => {
    if (!event.key.startsWith("Arrow") || event.altKey || event.metaKey) return;
    event.preventDefault();
    neighbour(current, event.key)?.focus();
  });
}

document.addEventListener("click", (event) => {
  if (event.target === dialog) dialog.close();
  const link = event.target.closest("a[data-trial]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  openTrial(link.hash);
});

function followAddress() {
  document.querySelector("tr:target a")?.focus();
  openTrial(location.hash);
}
addEventListener("hashchange", followAddress);
followAddress();

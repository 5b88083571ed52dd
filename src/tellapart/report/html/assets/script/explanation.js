// Draws the blocks of core/explanation.py. Each text in them is a position.

const MARKS = { good: ["✓", "yes"], bad: ["✗", "no"], muted: ["–", ""], plain: ["•", ""] };
// Terminals obey these, and the report spells them out.
const COLOUR_CODES = /\\x1b\[[\d;]*[mK]/g;

function drawMessages(lines) {
  return make("div.messages", {}, lines.map(([who, words]) => {
    const { kind, heading } = index.speakers[who];
    const message = () => make(`p.message.${kind}`, {}, text(words));
    return kind === "system" ? folded("", heading, message) : [make("h4", {}, heading), message()];
  }));
}

function markedLine(tone, words, detail) {
  const [mark, meaning] = MARKS[tone];
  return make(`div.finding.${tone === "muted" ? tone : ""}`, {},
    make(`span.${tone}`, meaning ? { role: "img", "aria-label": meaning } : { "aria-hidden": "true" }, mark),
    make("span", {}, withCode(words)), detail && make(detail.includes("\n") ? "pre" : "small", {}, detail));
}

const drawFinding = (finding) => markedLine(text(finding.tone), text(finding.text), text(finding.detail));

function drawCheck({ name, passed, expected, found, note }) {
  const value = (title, words) => make("div", {}, make("small", {}, title), make("p.words", {}, text(words) || "–"));
  return make("li", {}, markedLine({ true: "good", false: "bad" }[passed] ?? "muted", text(name)),
    value("Expected", expected), value("Found", found), note && make("p.note", {}, withCode(text(note))));
}

function drawTurn({ text: words, verdict, tone, findings = [], traffic }, place) {
  const line = [make("small", {}, `${place + 1}`), make("span.words", {}, text(words)),
    make(`span.${verdict ? "said-so" : ""}.${text(tone)}`, {}, text(verdict)), findings.map(drawFinding)];
  return traffic ? folded("turn", line, () => drawMessages(traffic)) : make("div.turn", {}, make("div", {}, line));
}

function drawStep({ said, command, output, status, prompt }) {
  return [
    said && make("p.words", {}, text(said)),
    command && make("pre.command", {}, prompt && make("span", {}, text(prompt)), text(command)),
    output && make("pre", {}, text(output).replace(COLOUR_CODES, "")),
    status && make("pre.status", {}, text(status)),
  ];
}

const codeLines = (block) => text(block.text, { withTail: false }).replace(/\n$/, "").split("\n");

const BODIES = {
  Prose: (block) => make("p.words", {}, text(block.text)),
  Preformatted: (block) => make("pre", { tabindex: 0 }, text(block.text)),
  Code(block) {
    const lines = codeLines(block);
    return make("pre.code", { tabindex: 0 },
      make("span", { "aria-hidden": "true" }, lines.map((_, place) => place + 1).join("\n")), make("code", {}, lines.join("\n")));
  },
  Diff: (block) => drawDiff(text(block.text, { withTail: false })),
  Image: (block) => make("img", { alt: text(block.title), src: `data:image/png;base64,${text(block.content)}` }),
  Replay(block) {
    const holder = make("div.replay");
    drawReplay(holder, text(block.content), text(block.ending));
    return holder;
  },
  Findings: ({ findings = [] }) => findings.map(drawFinding),
  Checks: ({ checks = [] }) => make("ul.checks", {}, checks.map(drawCheck)),
  Turns: ({ turns = [] }) => turns.map(drawTurn),
  Terminal: ({ steps = [] }) => make("div.terminal", {}, steps.map(drawStep)),
  Group: ({ blocks = [] }) => blocks.map(drawBlock),
};

function drawBlock(block) {
  const title = text(block.title), body = () => BODIES[block.kind](block);
  if (block.kind === "Code") {
    const lines = `${isClipped(block.text) ? "over " : ""}${counted(codeLines(block).length, "line")}`;
    return Object.assign(folded("file", [title, make("small", {}, lines)], body), { open: !block.folded });
  }
  if (block.folded || block.kind === "Replay") return folded("block", title, body);
  return make("section.block", {}, title && make("h3", {}, title), body());
}

function hasClippedText(value) {
  if (typeof value === "number") return isClipped(value);
  if (Array.isArray(value) && typeof value[0] === "number") return isClipped(value[1]); // A message.
  return typeof value === "object" && Object.values(value).some(hasClippedText);
}

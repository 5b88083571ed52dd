// A unified diff, file by file.

/** Each file has a name, its header lines, and the lines of its changes. */
function filesOf(diff) {
  const files = [], lines = diff.replace(/\n$/, "").split("\n");
  let file, old = 0, added = 0;
  lines.forEach((line, place) => {
    const isInHunk = (old > 0 || added > 0) && /^([-+ ]|$)/.test(line);
    const isPair = line.startsWith("--- ") && lines[place + 1]?.startsWith("+++ ");
    if (!file || !isInHunk && (line.startsWith("diff ") || isPair && (file.lines.length || !file.header.length))) {
      files.push(file = { header: [], lines: [] });
    }
    const hunk = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@/.exec(line);
    if (isInHunk) {
      if (line[0] !== "+") old -= 1;
      if (line[0] !== "-") added -= 1;
    } else {
      [old, added] = hunk ? [hunk[1] ?? 1, hunk[2] ?? 1].map(Number) : [0, 0];
    }
    const isHeader = !file.lines.length && /^(diff |index |--- |\+\+\+ |(old|new|deleted) (file )?mode |(dis)?similarity |rename |copy |Binary )/.test(line);
    (isHeader ? file.header : file.lines).push(line);
  });
  return files;
}

function fileName(header) {
  const after = (start) => header.find((line) => line.startsWith(start))?.slice(start.length).split("\t")[0];
  const named = [after("+++ "), after("--- "), /^.* ("?b\/.*)$/.exec(after("diff --git ") ?? "")?.[1], after("diff ")];
  const name = named.find((each) => each && each !== "/dev/null");
  return after("rename to ") ?? (after("diff --git ") ? name?.replace(/^("?)[ab]\//, "$1") : name);
}

function remarksOn(header) {
  const after = (start) => header.find((line) => line.startsWith(start))?.slice(start.length);
  const mode = (digits) => digits.startsWith("120") ? "link" : digits.replace(/^0?(100|40)(?=\d{3}$)/, "");
  const created = after("new file mode ");
  return [
    (created || after("--- ") === "/dev/null") && `new${created && mode(created) !== "644" ? `, mode ${mode(created)}` : ""}`,
    (after("deleted file mode ") || after("+++ ") === "/dev/null") && "deleted",
    after("rename from ") && `renamed from ${after("rename from ")}`,
    after("old mode ") && after("new mode ") && `mode ${mode(after("old mode "))} → ${mode(after("new mode "))}`,
    after("Binary ") && "binary",
  ].filter(Boolean).join(", ");
}

function drawDiff(diff) {
  return filesOf(diff).map(({ header, lines }) => {
    const name = fileName(header), remarks = remarksOn(header);
    if (!name) return make("p.words", {}, [...header, ...lines].join("\n"));
    const count = (sign) => lines.filter((line) => line[0] === sign).length;
    const title = [name, count("+") > 0 && make("span.good", {}, `+${count("+")}`), count("-") > 0 && make("span.bad", {}, `−${count("-")}`), remarks && make("small", {}, remarks)];
    const shade = (line) => lines.length ? { "+": "h3", "-": "h1", "@": "muted" }[line[0]] ?? "" : "muted";
    return folded("file", title, () => make("pre.diff", { tabindex: 0 }, (lines.length ? lines : header).map((line) => make(`span.${shade(line)}`, {}, line))));
  });
}

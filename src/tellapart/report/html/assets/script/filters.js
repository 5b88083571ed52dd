// Which cases an address asks for, and in what order.

const FILTERS = ["q", "tag", "only", "note", "a", "b"];
const tagValue = (tag) => `${tag.label}:${tag.name}`;
const searchable = (words) => words.normalize("NFKC").toLowerCase();
const meritsOf = (cells) => cells.map((cell) => cell.merit).filter((merit) => merit !== null);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Each is a value, its words, and a test of a case's cells. */
function conditionsOf(set) {
  const kinds = set.cellKinds.filter(Boolean);
  const any = (test) => (cells) => cells.some(test);
  const occurring = [
    ["failed", "Any failure", (cell) => cell.failures.length],
    ...[...new Set(kinds.flatMap((cell) => cell.failures))].sort().map((failure) => (
      [`failed:${failure}`, `Failed: ${failure}`, (cell) => cell.failures.includes(failure)]
    )),
    ["unmeasured", "Not measured", (cell) => cell.merit === null],
    ["overruled", "Overruled", (cell) => cell.isOverruled],
  ].filter(([, , test]) => kinds.some(test));
  return [
    ["lost", "Someone lost points", any((cell) => cell.merit !== null && cell.merit < 1)],
    ["differ", "Players differ", (cells) => new Set(meritsOf(cells)).size > 1],
    ...occurring.map(([value, words, test]) => [value, words, any(test)]),
  ];
}

/** Each is a value, its words, and a key of a case's merits by which the least comes first. */
const ORDERS = [
  ["hardest", "Hardest first", mean],
  ["easiest", "Easiest first", (merits) => -mean(merits)],
  ["spread", "Most disputed first", (merits) => -mean(merits.map((merit) => (merit - mean(merits)) ** 2))],
];

/** The two columns that are compared, if two are chosen. */
function pairOf(set, query) {
  const pair = ["a", "b"].map((name) => set.column(query.get(name)));
  return pair.includes(-1) || pair[0] === pair[1] ? null : pair;
}

/** Each word must be in the case, or in a reply or a reason of these players. */
function matcher(set, columns, asked) {
  const words = searchable(asked).split(/\s+/).filter(Boolean);
  const cache = (set.searchable ??= new Map());
  const read = (position) => cache.get(position) ?? cache.set(position, searchable(text(position))).get(position);
  return (row) => {
    const trials = columns.flatMap((column) => set.trials(row, column));
    const positions = [...set.case(row).fields.map(([, value]) => value), ...trials.flatMap((trial) => [trial.reason, ...repliesOf(trial)])];
    const texts = [searchable([set.cases[row], ...set.tagsOf(row), ...trials.filter((trial) => trial.isOverruled).map((trial) => trial.outcome)].join("\n")), ...positions.map(read)];
    return words.every((word) => texts.some((each) => each.includes(word)));
  };
}

/** The rows, how many a chosen pair both finished, and what the address names in vain. */
function chosenRows(set, query) {
  const pair = pairOf(set, query), columns = pair ?? shownColumns(set), missing = [];
  const cellsOf = (row) => columns.map((column) => set.cell(row, column)).filter(Boolean);
  function named(name, what, choices, valueOf) {
    const found = choices.find((each) => valueOf(each) === query.get(name));
    if (query.get(name) && !found) missing.push(`${what} “${query.get(name)}”`);
    return found;
  }
  const note = named("note", "diagnosis", set.notes, (each) => each.name);
  const tag = named("tag", "tag", set.tags, tagValue);
  const condition = named("only", "outcome", conditionsOf(set), ([value]) => value);
  for (const side of ["a", "b"]) named(side, "player", set.players, (player) => player.name);

  let rows = note ? [...note.cases] : [...set.cases.keys()];
  if (tag) rows = rows.filter(Set.prototype.has, new Set(tag.cases));
  if (condition) rows = rows.filter((row) => condition[2](cellsOf(row)));
  if (query.get("q")) rows = rows.filter(matcher(set, columns, query.get("q")));
  const compared = rows.filter((row) => pair && meritsOf(cellsOf(row)).length === 2);
  if (pair) rows = compared.filter((row) => new Set(meritsOf(cellsOf(row))).size > 1);
  return { rows: sorted(set, rows, query.get("sort") ?? "", cellsOf), compared: compared.length, note, missing };
}

/** `order` is one of ORDERS, "name", or "low:" or "high:" and a player. What has no score is last. */
function sorted(set, rows, order, cellsOf) {
  if (order === "name") {
    const { compare } = new Intl.Collator(undefined, { numeric: true });
    return rows.sort((a, b) => compare(set.cases[a], set.cases[b]));
  }
  const [, end, name] = /^(low|high):(.*)$/s.exec(order) ?? [];
  const key = ORDERS.find(([value]) => value === ({ low: "hardest", high: "easiest" }[end] ?? order))?.[2];
  if (!key) return rows;
  const cells = end ? (row) => [set.cell(row, set.column(name))].filter(Boolean) : cellsOf;
  const keys = new Map(rows.map((row) => [row, key(meritsOf(cells(row)))]));
  const keyOf = (row) => Number.isNaN(keys.get(row)) ? Number.MAX_VALUE : keys.get(row);
  return rows.sort((a, b) => keyOf(a) - keyOf(b));
}

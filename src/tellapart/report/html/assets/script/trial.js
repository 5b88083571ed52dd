// The view of one trial, or of two side by side.

/** Without a repeat, the first. Undefined if this report does not hold it. */
function findTrial(set, caseId, player, repeat) {
  const row = set.cases.indexOf(caseId), column = set.column(player);
  if (row < 0 || column < 0) return undefined;
  return set.trials(row, column).find((trial) => !repeat || `${trial.repeat}` === repeat);
}

function drawTrial(view, set, query, trial, other) {
  const { row } = trial, name = set.players[trial.column].name;
  const title = set.repeatIs ? `${name}, ${set.repeatIs} ${trial.repeat}` : set.cases[row];
  const own = trialColumn(set, trial, (repeat) => trialAddress(set, repeat));
  fill(view,
    stepsBetweenCases(set, query, trial, other),
    make("h2.trial-title", {}, set.repeatIs ? title : caseHeading(set, row, make("bdi", {}, title), { withPreview: false })),
    playerChoices(set, trial, other),
    other ? make("div.sides", {}, own, trialColumn(set, other, ({ repeat }) => trialAddress(set, trial, { repeat }))) : own);
}

function stepsBetweenCases(set, query, trial, other) {
  const columns = [trial.column, ...(other ? [other.column] : [])];
  const { rows } = chosenRows(set, query), place = rows.indexOf(trial.row);
  function neighbour(rest) {
    const row = rest.find((each) => columns.every((column) => set.cell(each, column)));
    if (place < 0 || row === undefined) return null;
    if (!other) return trialAddress(set, set.trials(row, trial.column)[0]);
    const [first, second] = columns.map((column, side) => mostDifferentRepeat(set, row, column, columns[1 - side]));
    return trialAddress(set, first, { repeat: second.repeat });
  }
  const page = Math.floor(place / pageSize(set, query)) + 1;
  const back = address([set.address, "cases"], { beside: "", repeat: "", page: page > 1 && page });
  return make("nav.steps-between", { "aria-label": "Cases" },
    button(set.repeatIs ? `← Every ${set.repeatIs}` : "← Cases", back, { "aria-keyshortcuts": "Escape", title: "Esc" }),
    besideMenu(set, trial, other),
    !set.repeatIs && [
      place >= 0 && make("small", {}, `${number(place + 1)} of ${number(rows.length)}`),
      button("Previous", neighbour(rows.slice(0, place).reverse()), { "aria-keyshortcuts": "k", title: "k", "data-key": "previous case" }),
      button("Next", neighbour(rows.slice(place + 1)), { "aria-keyshortcuts": "j", title: "j", "data-key": "next case" }),
    ]);
}

/** Those that played this case, but for the hidden. */
function columnsFor(set, trial, other) {
  const shown = [...shownColumns(set), trial.column, other?.column];
  return [...set.players.keys()].filter((column) => set.cell(trial.row, column) && shown.includes(column));
}

function playerChoices(set, trial, other) {
  const { row } = trial, columns = columnsFor(set, trial, other);
  return columns.length > 1 && make("nav.choices.players", { "aria-label": "Players" }, columns.map((column) => {
    const player = set.players[column], cell = set.cell(row, column);
    const href = trialAddress(set, set.trials(row, column)[0], column === other?.column ? { beside: "", repeat: "" } : {});
    const attributes = { href, title: player.name, "aria-label": `${player.name}: ${cell.words}`, "data-key": `player ${column}` };
    return make("a", { ...attributes, "aria-current": column === trial.column }, badgeOf(player), scoreChip(cell));
  }));
}

function besideMenu(set, trial, other) {
  const rivals = columnsFor(set, trial, other).filter((column) => column !== trial.column).map((column) => set.players[column].name);
  return rivals.length > 0 && menu({ name: "beside", "aria-label": "Side by side with", "data-key": "beside" },
    [["", other ? "On its own" : "Side by side…"], ...rivals.map((name) => [name, name])],
    other ? set.players[other.column].name : "", (beside) => change({ beside, repeat: "" }));
}

/** `addressOf` gives the address that shows another repeat in its place. */
function trialColumn(set, trial, addressOf) {
  const { row, column, lines, blocks } = trial, player = set.players[column], repeats = set.trials(row, column);
  const { fields, quoted } = set.case(row);
  const facts = [trial.metrics, trial.facts].flatMap((each) => text(each).split("\n")).filter(Boolean);
  const transcript = () => drawMessages(lines);
  const command = `${set.show} -m ${player.quoted} --repeat ${trial.repeat} ${quoted}`;
  return make("div.trial", {},
    make("section.why", {},
      make("p.side-head", {}, nameOf(player), make("span", {}, make("span.outcome", {}, trial.outcome), scoreChip(trial))),
      make("p.reason", { tabindex: text(trial.reason).length > 400 && 0 }, withCode(text(trial.reason))),
      repeats.length > 1 && make("nav.choices.repeats", { "aria-label": "Repeats" }, repeats.map((each) => (
        make("a", { href: addressOf(each), "aria-current": each.repeat === trial.repeat, "data-key": `repeat ${column} ${each.repeat}` },
          `${set.repeatIs ?? "Repeat"} ${each.repeat}`, scoreChip(each))
      )))),
    hasClippedText({ reason: trial.reason, lines, blocks }) && make("div.warnings.clipped", {},
      "Long text is clipped here.", set.show && [" For all of it, run:", make("code", {}, command)]),
    blocks.map(drawBlock),
    lines.length > 0 && (trial.isExplained
      ? folded("block", `Full transcript, ${counted(lines.length, "message")}`, transcript)
      : make("section.block", {}, make("h3", {}, "Transcript"), transcript())),
    fields.length > 0 && folded("block.fields", "The case", () => (
      fields.map(([name, value]) => [make("h4", {}, text(name)), make("p.words", {}, text(value))])
    )),
    facts.length > 0 && folded("block", "Metrics and usage", () => make("ul.facts", {}, facts.map((fact) => make("li", {}, fact)))));
}

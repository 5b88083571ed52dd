// The view of a suite's cases: filters, then the grid or two players side by side.

const ROWS_A_PAGE = 100, PAIRS_A_PAGE = 25, MOST_UPRIGHT_NAMES = 8, MOST_REPLIES = 3;
const pageSize = (set, query) => pairOf(set, query) ? PAIRS_A_PAGE : ROWS_A_PAGE;
const filterBy = (changes, options) => change({ ...changes, page: "" }, options);

function drawCases(view, set, query) {
  if (set.repeatIs) return fill(view, submissions(set));
  // The search box stays, so that typing goes on undisturbed, also through an input method.
  if (!view.firstChild) fill(view, make("div.filters", { role: "search" }, searchBox()), make("div"));
  const [filters, results] = view.children, search = filters.querySelector("input");
  if (search.value !== (query.get("q") ?? "")) search.value = query.get("q") ?? "";
  while (filters.children.length > 1) filters.lastChild.remove();
  filters.append(...menus(set, query));

  const { rows, compared, note, missing } = chosenRows(set, query), pair = pairOf(set, query), size = pageSize(set, query);
  const pages = Math.max(Math.ceil(rows.length / size), 1);
  const page = Math.min(Math.max(parseInt(query.get("page")) || 1, 1), pages);
  const shown = rows.slice((page - 1) * size, page * size);
  const to = (other) => other >= 1 && other <= pages && address([set.address, "cases"], { page: other > 1 && other });
  const paging = () => pages > 1 && make("span.pages", {},
    button("Previous", to(page - 1), { "data-key": "previous page" }),
    make("small", {}, `${page} of ${number(pages)}`),
    button("Next", to(page + 1), { "data-key": "next page" }));
  const cleared = Object.fromEntries([...FILTERS, "page"].map((name) => [name, ""]));
  fill(results,
    make("div.count", {},
      missing.length > 0 && make("p.warnings", {}, `This report has no ${missing.join(" or ")}, so that filter is left out.`),
      make("span", { role: "status" }, pair ? differenceInWords(set, rows, pair, compared) : countInWords(set, rows), note && [" ", withCode(note.message)]),
      FILTERS.some((name) => query.get(name)) && make("a", { href: address([set.address, "cases"], cleared) }, "Clear filters"),
      paging()),
    shown.length > 0 && (pair ? [differences(set, shown, pair), make("div.count", {}, paging())] : [grid(set, shown, query), gridNote(set)]));
}

function countInWords(set, rows) {
  return `${rows.length === set.cases.length ? "" : `${number(rows.length)} of `}${counted(set.cases.length, "case")}.`;
}

function differenceInWords(set, rows, pair, compared) {
  const among = `${counted(compared, "case")}${compared < set.cases.length ? " compared here" : ""}`;
  if (!rows.length) return `They differ on none of ${among}.`;
  const wins = rows.filter((row) => set.cell(row, pair[0]).merit > set.cell(row, pair[1]).merit).length;
  const [a, b] = pair.map((column) => set.players[column].name);
  return `They differ on ${number(rows.length)} of ${among}: ${a} did better on ${number(wins)}, and ${b} on ${number(rows.length - wins)}.`;
}

function searchBox() {
  const input = make("input", { type: "search", placeholder: "Case, reply or reason", "data-key": "search" });
  input.addEventListener("input", () => {
    gridBox()?.scrollTo({ top: 0 });
    filterBy({ q: input.value }, { replace: true });
  });
  return make("label", {}, "Search", input);
}

function menus(set, query) {
  function filter(name, title, everything, options) {
    const select = menu({ name, "data-key": name }, [["", everything], ...options], query.get(name), (value) => filterBy({ [name]: value }));
    if (select.selectedIndex < 0) select.value = "";
    select.classList.toggle("set", select.value !== "");
    return options.length > 0 && make("label", {}, title, select);
  }
  const isOneLabel = new Set(set.tags.map((tag) => tag.label)).size === 1;
  const tags = set.tags.map((tag) => [tagValue(tag), `${isOneLabel ? "" : `${tag.label}: `}${tag.name} (${number(tag.cases.length)})`]);
  const shown = shownColumns(set), chosen = [query.get("a"), query.get("b")];
  const names = set.players.map(({ name }) => name).filter((name, column) => shown.includes(column) || chosen.includes(name));
  const players = names.length > 1 ? names.map((name) => [name, name]) : [];
  const byPlayer = names.flatMap((name) => [[`low:${name}`, `Worst for ${name}`], [`high:${name}`, `Best for ${name}`]]);
  return [
    filter("tag", "Tag", "All", tags),
    filter("only", "Outcome", "All", conditionsOf(set)),
    filter("sort", "Order", "As listed", [["name", "By name"], ...ORDERS, ...byPlayer.filter(([value]) => value === query.get("sort"))]),
    filter("a", "Compare", "Nobody", players),
    filter("b", "with", "Nobody", players),
  ].filter(Boolean);
}

function caseHeading(set, row, title, { withPreview = true } = {}) {
  const about = withPreview && text(set.case(row).about).slice(0, 200);
  return [title, set.tagsOf(row).map((tag) => [" ", make("small.label", {}, tag)]), about && make("small.preview", {}, about)];
}

function grid(set, rows, query) {
  const columns = shownColumns(set);
  function heading(column) {
    const { name } = set.players[column];
    const sort = { [`low:${name}`]: "ascending", [`high:${name}`]: "descending" }[query.get("sort")];
    const href = address([set.address, "cases"], { sort: `${sort === "ascending" ? "high" : "low"}:${name}`, page: "" });
    return make("th", { scope: "col", "aria-sort": sort },
      make("a", { href, title: `Sort by ${name}`, "data-key": `sort ${column}` }, breakable(name), badgeOf(set.players[column])));
  }
  function cell(row, column) {
    const found = set.cell(row, column);
    if (!found) return make("td");
    const href = trialAddress(set, set.trials(row, column)[0], { page: "" });
    return make("td", {}, scoreChip(found, href, { "data-key": `cell ${row} ${column}` }));
  }
  const table = make(`table.grid.${columns.length <= MOST_UPRIGHT_NAMES ? "few" : ""}`, {},
    make("thead", {}, make("tr", { "data-row": "1" }, make("th", { scope: "col" }, "Case"), columns.map(heading))),
    make("tbody", {}, rows.map((row) => make("tr", { "data-row": "1" },
      make("th", { scope: "row" }, caseHeading(set, row, make("bdi", {}, set.cases[row]))),
      columns.map((column) => cell(row, column))))));
  return make("div.scroll.cells", { role: "region", "aria-label": "Scores by case and player" }, withArrowKeys(table));
}

function gridNote(set) {
  return make("p.note", {}, "Open a cell for its trials. Repeats are averaged; ! marks the player's own failure, and … a trial not measured. ",
    set.hasLadder && "A game marked – was not played, and counts as lost. ", "Arrow keys move between cells, and / searches.");
}

/** The repeat that shows the difference: the winner's best, or the loser's worst. */
function mostDifferentRepeat(set, row, column, other) {
  const sign = (set.cell(row, column)?.merit ?? 0) >= (set.cell(row, other)?.merit ?? 0) ? -1 : 1;
  return set.trials(row, column).sort((a, b) => sign * (a.merit - b.merit))[0];
}

function differences(set, rows, pair) {
  return make("ul.differences", {}, rows.map((row) => {
    const trials = pair.map((column, side) => mostDifferentRepeat(set, row, column, pair[1 - side]));
    const href = trialAddress(set, trials[0], { beside: set.players[pair[1]].name, repeat: trials[1].repeat, page: "" });
    return make("li", {},
      make("h3", {}, caseHeading(set, row, make("a", { href, "data-key": `cell ${row} ${pair[0]}` }, set.cases[row]))),
      make("div.sides", {}, trials.map((trial) => {
        const repeats = set.trials(row, trial.column).length, replies = repliesOf(trial);
        return make("div", {},
          make("p.side-head", {}, nameOf(set.players[trial.column]), scoreChip(set.cell(row, trial.column), trialAddress(set, trial, { page: "" }))),
          make("p.reason", {}, repeats > 1 && `Repeat ${trial.repeat} of ${repeats} scored ${trial.words}. `, withCode(text(trial.reason))),
          replies.length > MOST_REPLIES && make("small", {}, `The last of ${number(replies.length)} replies:`),
          replies.slice(replies.length > MOST_REPLIES ? -1 : 0).map((reply) => make("p.message.assistant", {}, text(reply))));
      })));
  }));
}

/** For a suite of one task. */
function submissions(set) {
  return [
    make("p.note", {}, `Open a ${set.repeatIs} for its code, the reasons for its scores and a replay of every game.`),
    make("ul.submissions", {}, [...set.cases.keys()].map((row) => shownColumns(set).map((column) => make("li", {},
      nameOf(set.players[column]),
      set.trials(row, column).map((trial) => make("a.button", { href: trialAddress(set, trial), "data-key": `cell ${row} ${column}` },
        `${set.repeatIs} ${trial.repeat}`, scoreChip(trial))))))),
  ];
}

/** The group becomes one stop for Tab, however many links it has. Arrow keys move inside it. */
function withArrowKeys(group) {
  const links = [...group.querySelectorAll("a")], rows = [...group.querySelectorAll("[data-row]")];
  let current = group.querySelector("td a") ?? links[0];
  for (const link of links) link.tabIndex = link === current ? 0 : -1;
  group.addEventListener("focusin", ({ target }) => {
    if (!target.matches("a")) return;
    current.tabIndex = -1;
    current = target;
    current.tabIndex = 0;
  });
  group.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    const place = current.closest("[data-row] > *");
    let row = rows.indexOf(place.parentElement), column = [...place.parentElement.children].indexOf(place), next;
    while ((next = rows[row += step[0]]?.children[column += step[1]])) {
      const link = next.matches("a") ? next : next.querySelector("a");
      if (link) return link.focus();
    }
  });
  return group;
}

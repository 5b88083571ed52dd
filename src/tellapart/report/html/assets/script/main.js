// Shows the view that the address names, and follows links and keys.

const pageTitle = document.title, gone = document.getElementById("gone");
let shownPath, lastTrial;

function goneView(title, words, links = []) {
  const everywhere = [...links, ["#/", "Go to the overview"]];
  fill(gone, make("h1", {}, title), make("p", {}, words), everywhere.map(([href, name]) => make("p", {}, make("a", { href }, name))));
  return { view: gone, title };
}

/** Draws what the address names. Returns its element, its title, and the links that lead to it. */
function open(asked) {
  if (!asked) {
    const words = /^#s\d/.test(location.hash)
      ? "It is from an earlier kind of report, whose links gave only a position. That may now be another trial's."
      : "It names nothing in this report.";
    return goneView("What this link led to is gone", words);
  }
  const { path: [name, tab = "result", ...rest], query } = asked;
  if (name === undefined) return { view: document.getElementById("/"), to: "overview" };
  const suiteOf = (each) => each.replace(/~[^~]*$/, "");
  const namesakes = index.sets.filter((set) => suiteOf(set.address) === suiteOf(name));
  const place = index.sets.findIndex((set) => set.address === name);
  if (place < 0) {
    return goneView(tab === "trial" ? "That trial is gone" : "Those results are gone",
      `This report does not hold the results of ${suiteOf(name)} that the link was made from. Their cases or settings may have changed.`,
      namesakes.map((set) => {
        const hasOne = tab === "trial" && findTrial(resultSet(index.sets.indexOf(set)), ...rest);
        return hasOne
          ? [address([set.address, tab, ...rest]), `See the trial of the same names in ${set.title}`]
          : [address([set.address]), `Go to ${set.title}`];
      }));
  }
  const { title } = index.sets[place];
  const view = [...document.querySelectorAll(`[data-set="${place}"] .view`)].find((each) => each.dataset.view === tab);
  if (!view) return goneView("That view is gone", `${title} has nothing under “${tab}” now.`, [[address([name]), `Go to ${title}`]]);
  if (tab === "cases") drawCases(view, resultSet(place), query);
  if (tab !== "trial") return { view, title, to: place, tab };

  const set = resultSet(place), [caseId, player, repeat] = rest, beside = query.get("beside");
  const trial = findTrial(set, caseId, player, repeat);
  const other = beside && findTrial(set, caseId, beside, query.get("repeat"));
  if (!trial || (beside && !other)) {
    const [who, which] = trial ? [beside, query.get("repeat")] : [player, repeat];
    return goneView("That trial is gone",
      `This report has no trial of ${who ?? "anyone"} on ${caseId ?? "no case"}${which ? `, repeat ${which}` : ""}. It may have been renamed, edited or left out.`,
      [[address([name, "cases"], { beside: "", repeat: "" }), `Go to the cases of ${title}`]]);
  }
  drawTrial(view, set, query, trial, other);
  lastTrial = trial;
  return { view, title: `${player} on ${caseId}`, to: place, tab: "cases" };
}

/** For browsers whose style sheets cannot tell. */
function markOverflows() {
  const tables = [...document.querySelectorAll(".current .scroll")];
  const overflows = tables.map((each) => each.scrollWidth > each.clientWidth);
  tables.forEach((each, place) => each.classList.toggle("overflows", overflows[place]));
}

function show() {
  const asked = readAddress(), focused = document.activeElement?.dataset.key;
  const from = document.querySelector(".view.current"), across = gridBox()?.scrollLeft;
  hidePlayers(asked?.query.getAll("hide") ?? []);
  const { view, title, to, tab } = open(asked);
  from?.classList.remove("current");
  view.classList.add("current");
  document.title = title ? `${title} · ${pageTitle}` : pageTitle;
  for (const link of document.querySelectorAll("[data-to], [data-tab]")) {
    const isCurrent = link.dataset.to ? link.dataset.to === `${to}` : link.dataset.tab === tab;
    link.ariaCurrent = isCurrent ? "page" : null;
    if (isCurrent && link.dataset.to) link.parentElement.scrollLeft = link.offsetLeft - link.parentElement.clientWidth / 3;
  }
  markOverflows();

  const path = JSON.stringify([asked?.path, asked?.query.get("page")]);
  if (path !== shownPath) scrollTo(0, history.state?.scroll ?? 0);
  shownPath = path;
  gridBox()?.scrollTo(...history.state?.grid ?? [from === view ? across : 0, 0]);
  // Drawing replaces the element that had the focus. Coming from a trial, its cell gets it.
  const isReturn = from?.dataset.view === "trial" && view.dataset.view === "cases";
  const key = isReturn ? `cell ${lastTrial.row} ${lastTrial.column}` : from === view && focused;
  const wanted = key && view.querySelector(`[data-key="${key}"]`);
  if (wanted) wanted.focus({ preventScroll: !isReturn });
  else if (from && (from !== view || focused)) view.focus({ preventScroll: true });
}

document.addEventListener("click", (event) => {
  // A drag that selects a turn's text should not fold it.
  if (event.target.closest("summary") && event.detail && !getSelection().isCollapsed
    && event.target.closest("summary").contains(getSelection().focusNode)) event.preventDefault();
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  // Hidden players stay hidden in the next view.
  const { path, query } = readAddress(link.getAttribute("href"));
  query.delete("hide");
  for (const name of hiddenNames()) query.append("hide", name);
  go(addressWith(path, query));
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input[type='search'], select")) return;
  if (document.querySelector(":popover-open")) return;
  const view = document.querySelector(".view.current"), search = view.querySelector("input[type='search']");
  if (event.key === "/" && search) {
    event.preventDefault();
    search.focus();
  }
  [...view.querySelectorAll("[aria-keyshortcuts]")].find((link) => link.getAttribute("aria-keyshortcuts") === event.key)?.click();
});

document.querySelectorAll("[data-arrows]").forEach(withArrowKeys);
history.scrollRestoration = "manual";
addEventListener("scrollend", rememberScroll, { capture: true });
addEventListener("resize", markOverflows);
addEventListener("popstate", show);
show();

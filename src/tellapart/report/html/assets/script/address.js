// Addresses, as in #/SET/trial/CASE/PLAYER/REPEAT?tag=NAME. All that is shown follows from one.

/** Null if it is not one of ours. */
function readAddress(hash = location.hash) {
  const [, path, query] = /^#?([^?]*)\??(.*)$/s.exec(hash);
  if (path && !path.startsWith("/")) return null;
  try {
    const names = path.replace(/\/$/, "").split("/").slice(1).map(decodeURIComponent);
    return { path: names, query: new URLSearchParams(query) };
  } catch {
    return null;
  }
}

/** The present address with another path and these changes to its query. An empty one removes. */
function address(path, changes = {}) {
  const query = readAddress()?.query ?? new URLSearchParams();
  for (const [name, values] of Object.entries(changes)) {
    query.delete(name);
    for (const value of [values].flat()) if (value) query.append(name, value);
  }
  return addressWith(path, query);
}

function addressWith(path, query) {
  // Players' names often hold these two, which an address may have as they are.
  const names = path.map((name) => encodeURIComponent(name).replaceAll("%3A", ":").replaceAll("%40", "@"));
  return `#/${names.join("/")}${query.size ? "?" : ""}${query}`;
}

function trialAddress(set, { row, column, repeat }, changes = {}) {
  const path = [set.address, "trial", set.cases[row], set.players[column].name];
  return address(repeat ? [...path, repeat] : path, changes);
}

const gridBox = () => document.querySelector(".current .cells");

function rememberScroll() {
  const box = gridBox();
  history.replaceState({ scroll: scrollY, grid: box && [box.scrollLeft, box.scrollTop] }, "");
}

/** With `replace`, Back will not stop here, as for each letter of a search. */
function go(hash, { replace = false } = {}) {
  rememberScroll();
  if (replace || hash === location.hash) history.replaceState(history.state, "", hash);
  else history.pushState(null, "", hash);
  show();
}

function change(changes, options) {
  go(address(readAddress()?.path ?? [], changes), options);
}

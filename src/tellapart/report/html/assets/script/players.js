// The players' badges, and hiding them. Their boxes do the hiding, through the style sheet.

const boxes = [...document.querySelectorAll("#players input")];
const boxOf = (player) => document.getElementById(`show-${player.number}`);
const hiddenNames = () => boxes.filter((box) => !box.checked).map((box) => box.value);
const badgeOf = (player) => boxOf(player).parentElement.querySelector(".badge").cloneNode(true);

function nameOf(player) {
  const tag = player.needsTag && [" ", make("small.tag", {}, "scripted")];
  return make("span.player", {}, badgeOf(player), make("span", {}, breakable(player.name), tag));
}

function shownColumns(set) {
  return [...set.players.keys()].filter((column) => boxOf(set.players[column]).checked);
}

function hidePlayers(names) {
  for (const box of boxes) box.checked = !names.includes(box.value);
  for (const line of document.querySelectorAll(".frontier[data-points]")) {
    const sign = line.dataset.up === "1" ? 1 : -1;
    const corners = [];
    for (const [number, x, y] of line.dataset.points.split(" ").map((point) => point.split(","))) {
      const isBetter = !corners.length || sign * y < sign * corners.at(-1)[1];
      if (isBetter && boxOf({ number }).checked) corners.push([x, y]);
    }
    line.setAttribute("points", corners.join(" "));
  }
}

document.getElementById("players")?.addEventListener("change", () => change({ hide: hiddenNames() }, { replace: true }));
document.getElementById("players")?.addEventListener("reset", () => change({ hide: [] }, { replace: true }));

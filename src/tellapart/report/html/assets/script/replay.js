// Plays back what `replay_of` stored.

const CELL_PIXELS = 16, MOVE_MILLISECONDS = 120;

/** The board once so many moves are over: their full rows are gone, and any new row has risen. */
function boardAfter({ width, height, frames }, moves) {
  let rows = Array.from({ length: height }, () => []);
  for (const [colour, cells, full, , hole] of frames.slice(0, moves)) {
    for (const cell of cells) rows[Math.floor(cell / width)][cell % width] = colour;
    if (full.length) rows = [...full.map(() => []), ...rows.filter((_, y) => !full.includes(y))];
    if (Number.isInteger(hole)) {
      rows = [...rows.slice(1), Array(width).fill(-1)];
      delete rows.at(-1)[hole];
    }
  }
  return rows;
}

async function drawReplay(holder, content, ending) {
  const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  const replay = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
  const { width, height, frames } = replay;
  const canvas = make("canvas", { width: width * CELL_PIXELS, height: height * CELL_PIXELS, role: "img", "aria-label": "The board" });
  const caption = make("p.muted"), play = make("button", {}, "Play");
  const slider = make("input", { type: "range", min: 0, max: frames.length, value: frames.length, "aria-label": "Move" });
  fill(holder, canvas, make("div", {}, ending && make("p", {}, ending), caption, slider, play));

  function draw() {
    const pen = canvas.getContext("2d"), moves = slider.valueAsNumber;
    pen.fillStyle = "#22262d";
    pen.fillRect(0, 0, canvas.width, canvas.height);
    boardAfter(replay, moves).forEach((row, y) => row.forEach((colour, x) => {
      pen.fillStyle = `hsl(${190 + colour * 51} ${colour < 0 ? 0 : 60}% 58%)`;
      pen.fillRect(x * CELL_PIXELS, y * CELL_PIXELS, CELL_PIXELS - 1, CELL_PIXELS - 1);
    }));
    const when = moves === frames.length ? `The final board, after ${counted(moves, "move")}` : `Move ${number(moves)} of ${number(frames.length)}`;
    fill(caption, `${when}. Score ${number(frames[moves - 1]?.[3] ?? 0)}.`);
  }
  let timer;
  function toggle() {
    timer = timer ? clearInterval(timer) : setInterval(step, MOVE_MILLISECONDS);
    fill(play, timer ? "Pause" : "Play");
  }
  function step() {
    slider.stepUp();
    draw();
    if (slider.value === slider.max || !canvas.checkVisibility()) toggle();
  }
  play.addEventListener("click", () => {
    if (!timer && slider.value === slider.max) slider.value = 0;
    toggle();
  });
  slider.addEventListener("input", draw);
  draw();
}

// Reading what page_data.py wrote. Each part is parsed when it is first needed.

const parsed = new Map();
function part(name) {
  if (!parsed.has(name)) parsed.set(name, JSON.parse(document.getElementById(`data-${name}`).textContent));
  return parsed.get(name);
}

const index = part("index");

/** A string or, if it was clipped, its head, the number of characters left out, and its tail. */
function storedText(position = 0) {
  return part(`texts-${Math.floor(position / index.textsAPart)}`)[position % index.textsAPart];
}

const isClipped = (position) => Array.isArray(storedText(position));

/** Lines that are numbered cannot go on after a gap, so they do without the tail. */
function text(position, { withTail = true } = {}) {
  if (!isClipped(position)) return storedText(position);
  const [head, gap, tail] = storedText(position);
  const note = `[… ${number(withTail ? gap : gap + tail.length)} characters left out …]`;
  return `${head}\n${note}${withTail ? `\n${tail}` : ""}`;
}

class ResultSet {
  constructor(place) {
    Object.assign(this, index.sets[place], part(`set-${place}`), { place });
  }

  cell(row, column) {
    return this.cellKinds[this.cells[row][column]];
  }

  column(name) {
    return this.players.findIndex((player) => player.name === name);
  }

  case(row) {
    return part(`set-${this.place}-cases-${Math.floor(row / index.casesAPart)}`)[row % index.casesAPart];
  }

  trials(row, column) {
    return this.case(row).trials[column].map(([repeat, outcome, reason, metrics, lines, facts, blocks = [], isExplained]) => (
      { row, column, repeat, ...this.outcomes[outcome], reason, metrics, lines, facts, blocks, isExplained }
    ));
  }

  tagsOf(row) {
    if (!this.tagsByRow) {
      this.tagsByRow = this.cases.map(() => []);
      for (const tag of this.tags) for (const each of tag.cases) this.tagsByRow[each].push(tag.name);
    }
    return this.tagsByRow[row];
  }
}

const resultSets = [];
const resultSet = (place) => resultSets[place] ??= new ResultSet(place);

/** The positions of what the player itself said. */
function repliesOf(trial) {
  const isReply = ({ role, kind }) => role === "player" && kind === "assistant";
  return trial.lines.filter(([who]) => isReply(index.speakers[who])).map(([, words]) => words);
}

// Calls a module's functions on request: a line of JSON in, a tagged line of JSON out.
// The module shares this process, so nothing here is secret and nothing here is scored.

const [tag, address] = Deno.args;
const { stdin, stdout } = Deno;
const { parse, stringify } = JSON;
const encoder = new TextEncoder();
const decoder = new TextDecoder();
const buffer = new Uint8Array(1 << 16);
const kept = [];
let unread = "";

function receive() {
  while (!unread.includes("\n")) {
    const size = stdin.readSync(buffer);
    if (size === null) return null;
    unread += decoder.decode(buffer.subarray(0, size));
  }
  const end = unread.indexOf("\n");
  const line = unread.slice(0, end);
  unread = unread.slice(end + 1);
  return parse(line);
}

function send(json) {
  let bytes = encoder.encode(`\n${tag}${json}\n`);
  while (bytes.length) bytes = bytes.subarray(stdout.writeSync(bytes));
}

function failure(error) {
  const folder = address.slice(0, address.lastIndexOf("/") + 1);
  return stringify({ error: String(error).replaceAll(folder, "").slice(0, 400) });
}

async function perform(module, { on, name, args = [], keep, draw }) {
  // CommonJS exports arrive as the default export.
  const owner = on !== undefined ? kept[on] : name in module ? module : module.default;
  if (name && typeof owner?.[name] !== "function") throw `${name} is missing, or is not a function`;
  let value = name ? owner[name](...args) : owner(...args);
  if (value instanceof Promise) value = await value;
  if (keep) return kept.push(value) - 1;
  return draw ? Array.from({ length: draw }, () => value()) : value;
}

for (const name of Object.keys(console)) console[name] = () => {};
// The first two write to disk without asking for permission.
for (const name of ["localStorage", "caches", "Worker"]) delete globalThis[name];

// With nothing left to wait for, Deno would end, and a pending promise would look like a crash.
setInterval(() => {}, 2 ** 30);

send("[]");
receive();
let module;
try {
  // A computed import is held to the read permission. An entry file's imports are not.
  module = await import(address);
  send("[{}]");
} catch (error) {
  send(`[${failure(error)}]`);
}
for (let calls; module && (calls = receive()); ) {
  const results = [];
  for (const call of calls) {
    try {
      results.push(stringify({ value: await perform(module, call) }));
    } catch (error) {
      results.push(failure(error));
    }
  }
  send(`[${results.join(",")}]`);
}

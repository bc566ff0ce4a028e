// Starts the game with what the form says, and shows what the game prints.

import load from "./swarm.js";

const form = /** @type {HTMLFormElement} */ (document.querySelector("form"));
const output = /** @type {HTMLOutputElement} */ (document.querySelector("output"));

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/**
 * @param {string} text
 * @param {boolean} [fault]
 */
function say(text, fault = false) {
  output.value = text;
  output.classList.toggle("fault", fault);
}

addEventListener("error", (event) => say(`The game has stopped: ${event.message}`, true));
const swarm = await load({ print: say, printErr: (line) => say(line, true) });

/** @param {string[]} flags */
function start(flags) {
  say("");
  swarm.callMain(flags);
}

function newGame() {
  start([`--entities=${field("entities").value}`, `--seed=${field("seed").value}`]);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  newGame();
});

field("replay").addEventListener("change", async () => {
  const file = field("replay").files?.[0];
  if (!file) return;
  const path = `/tmp/${file.name}`;
  swarm.FS.writeFile(path, new Uint8Array(await file.arrayBuffer()));
  field("replay").value = "";
  start([`--replay=${path}`]);
});

for (const name of ["entities", "seed"]) {
  field(name).value = new URLSearchParams(location.search).get(name) ?? field(name).value;
}
newGame();

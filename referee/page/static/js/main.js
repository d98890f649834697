import { keepAwake } from "./awake.js";
import { Gone, Waiting } from "./frame.js";
import { onKey } from "./keys.js";
import { Lobby } from "./lobby.js";
import { Practice } from "./practice.js";
import { render } from "./render.js";
import { connect, table } from "./table.js";
import { html } from "./template.js";
import { Tysiac } from "./tysiac.js";
import { WordGame } from "./word.js";

const SCREENS = { lobby: Lobby, practice: Practice, word: WordGame, tysiac: Tysiac };

const root = document.body.appendChild(document.createElement("div"));

function draw() {
  const { view, gone } = table;
  keepAwake(!gone && !view?.podium);
  render(html`<${SCREENS[view?.screen] ?? Waiting} view=${view} />${gone && html`<${Gone} view=${view} />`}`, root);
}

draw();
connect(draw);
document.addEventListener("keydown", onKey);
document.addEventListener("visibilitychange", draw);

// What surrounds every screen: the top bar, the referee's words and the line for typing.

import { Button, Download, Field, classes } from "./controls.js";
import { Dialog, openDialog } from "./dialog.js";
import { Phones, PhonesButton } from "./phones.js";
import { table } from "./table.js";
import { html } from "./template.js";

const LONG_CAPTION = 150;

export function Frame({ view, middle, tools, children }) {
  return html`<div class=${classes("frame", view.screen)} inert=${table.gone}>
    <header class="top">
      <h1><img src="/icon.svg" alt="" />Sędzia</h1>
      <div class="middle">${middle}</div>
      ${view.live && html`<div class="microphone" role="img" aria-label="Poziom mikrofonu">
        <svg viewBox="0 0 24 24"><rect x="9" y="3" width="6" height="11" rx="3" />
          <path d="M5.5 11a6.5 6.5 0 0 0 13 0M12 18v3" /></svg>
        <div class="meter"></div>
      </div>`}
      <${PhonesButton} view=${view} />
      ${tools ?? html`<${Tools} view=${view} />`}
    </header>
    <main>${children}</main>
    <${Voice} view=${view} />
    <${Phones} view=${view} />
    ${!tools && html`<${Dialog} name="menu" title="Stół" items=${view.menu} />`}
  </div>`;
}

function Tools({ view }) {
  return html`<nav class="buttons" aria-label="Polecenia">
    <${Button} button=${view.undo} />
    ${view.corrections && html`<button type="button" onClick=${() => openDialog("corrections")}>Popraw…</button>`}
    ${!view.podium && html`<${Button} button=${view.paused ? view.goOn : view.pause} look=${view.paused && "main"} />`}
    ${!view.podium && html`<button type="button" onClick=${() => openDialog("menu")}>Stół…</button>`}
  </nav>`;
}

function Voice({ view }) {
  const captions = view.captions.filter((caption) => !(table.pastGone && caption.kind === "bygone"));
  const long = captions.reduce((sum, caption) => sum + caption.text.length, 0) > LONG_CAPTION;
  const line = { label: "Wiersz dla sędziego", intent: { intent: "Line" }, fills: "text", question: view.question?.number };
  return html`<footer class="voice">
    <p class=${classes("captions", long && "long")} role="status">
      ${captions.map((caption) => html`<span class=${caption.kind}>${caption.text} </span>`)}
    </p>
    <${Field} field=${line} placeholder="Sędzio, …" action="Wyślij" />
  </footer>`;
}

export function Waiting() {
  return html`<div class="waiting"><img src="/icon.svg" alt="" />${!table.gone && "Sędzia już idzie…"}</div>`;
}

export function Gone({ view }) {
  const saved = view?.undo && !view.podium;
  return html`<div class=${classes("gone", view?.podium && "aside")} role="alert">
    <div class="sheet">
      <h2>Sędzia zakończył pracę</h2>
      <p>${saved ? "Gra jest zapisana. Żeby do niej wrócić" : "Żeby zagrać"}, uruchomcie go jeszcze raz.</p>
      <${Download} view=${view} />
    </div>
  </div>`;
}

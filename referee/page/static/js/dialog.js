// A menu over the game. A running timer is paused while it is open.

import { Menu } from "./controls.js";
import { send, table, update } from "./table.js";
import { html } from "./template.js";

export function openDialog(name) {
  const { view, secondsLeft, count } = table;
  const running = view.live && secondsLeft !== null && count === null && view.phase === "thinking";
  const pausedForDialog = running && !view.paused && !view.question;
  if (pausedForDialog) send(view.pause);
  update({ dialog: name, pausedForDialog });
}

function close(control) {
  // The game goes on first, because each command cuts short what the referee is saying.
  if (table.pausedForDialog && table.count === null) send(table.view.goOn);
  if (control) send(control);
  update({ dialog: null, pausedForDialog: false });
}

const show = (dialog) => dialog && queueMicrotask(() => dialog.isConnected && dialog.showModal());

export function Dialog({ name, title, items, children }) {
  if (table.dialog !== name) return null;
  const refusal = table.view.captions.find((caption) => caption.kind === "refused");
  return html`<dialog ref=${show} aria-label=${title} onClose=${() => close()}
    onMouseDown=${(event) => event.target === event.currentTarget && close()}>
    <div class="sheet">
      <header>
        <h2>${title}</h2>
        <button type="button" class="icon" aria-label="Zamknij" onClick=${() => close()}>×</button>
      </header>
      ${refusal && html`<p class="refused">${refusal.text}</p>`}
      ${children}
      ${items && html`<${Menu} items=${items} take=${close} />`}
    </div>
  </dialog>`;
}

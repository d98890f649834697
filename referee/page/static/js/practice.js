// The practice turn: one step at a time, with the microphone's level in full view.

import { Button, classes } from "./controls.js";
import { Frame } from "./frame.js";
import { table } from "./table.js";
import { html } from "./template.js";
import { Count } from "./word-action.js";

export function Practice({ view }) {
  const step = (name, at) => html`<li class=${classes("card", at < view.step && "done", at === view.step && "now")}
    aria-current=${at === view.step ? "step" : undefined}>${at + 1}. ${name}</li>`;
  return html`<${Frame} view=${view} tools=${html`<${Button} button=${view.skip} />`}>
    <section class="panel action" aria-label="Próba">
      <h3>Próba, bez punktów</h3>
      <ol class="stages">${view.steps.map(step)}</ol>
      <h2>${view.instruction}</h2>
      ${table.count !== null && html`<${Count} />`}
    </section>
  <//>`;
}

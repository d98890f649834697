// The referee's open question. Its first nine replies are on the number keys.

import { Button, Field, classes, fitted } from "./controls.js";
import { html } from "./template.js";

const KEYS = 9;
const CROWDED = 8;

export const repliesOf = (question) => question.rows.flatMap((row) => row.buttons);

export function Question({ question, keys = KEYS, children }) {
  const { field } = question;
  const replies = repliesOf(question);
  const reply = (button) => {
    const number = replies.indexOf(button) + 1;
    return html`<${Button} key=${button.label} button=${button} hotkey=${number <= keys ? number : undefined}
      look=${classes("big", !button.look && "main")} />`;
  };
  const crowded = replies.length > CROWDED || replies.map((button) => button.label).join("").length > 90 || question.message.length > 110;
  return html`<section class=${classes("panel question", crowded && "crowded")} aria-label="Pytanie sędziego">
    <h2 role="alert" style=${fitted(question.message)}>${question.message}</h2>
    ${question.rows.map((row) => html`<div class="buttons" role="group" aria-label=${row.label || "Odpowiedź"}>
      ${row.label && html`<span class="label">${row.label}:</span>`}${row.buttons.map(reply)}
    </div>`)}
    ${children}
    ${(field || question.wayOut) && html`<div class="buttons">
      ${field && html`<${Field} key=${field.label} field=${field} focus=${!replies.length} />`}
      ${question.wayOut && html`<${Button} button=${question.wayOut} />`}
    </div>`}
  </section>`;
}

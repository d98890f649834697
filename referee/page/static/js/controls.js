// Buttons, fields and rows of them.

import { say } from "./table.js";
import { html } from "./template.js";

export const classes = (...names) => names.filter(Boolean).join(" ");

export const SEAT_COLOURS = 7;
export const seatClass = (seat) => `seat-${seat % SEAT_COLOURS}`;

// Sets --length, by which a style can shrink long text to fit.
export const fitted = (text) => ({ "--length": Math.max(1, text.length) });

export const focusOnce = (element) => element?.focus();

// With an icon, the label is left for the tooltip and for screen readers.
export function Button({ button, look, icon, hotkey, send = say }) {
  const click = (event) => {
    // A double click would answer the next question too. Only an icon is meant for repeating.
    if (icon || event.detail < 2) send(button.line);
    if (event.detail) event.currentTarget.blur();
  };
  return html`<button type="button" class=${classes(look, icon && "icon")} onClick=${click}
    aria-pressed=${button.chosen ? "true" : undefined} aria-keyshortcuts=${hotkey}
    aria-label=${icon && button.label} title=${icon && button.label}>
    ${icon ?? button.label}${hotkey && html`<kbd aria-hidden="true">${hotkey}</kbd>`}
  </button>`;
}

// Hands over the trimmed text of a form's inputs, and empties them.
export const onSubmit = (take) => (event) => {
  event.preventDefault();
  const inputs = [...event.currentTarget.querySelectorAll("input")];
  const texts = inputs.map((input) => input.value.trim());
  if (!texts.some(Boolean)) return;
  for (const input of inputs) input.value = "";
  take(...texts);
};

export function Input({ label, focus, ...rest }) {
  return html`<input aria-label=${label} placeholder=${label} maxlength="300" autocomplete="off"
    spellcheck=${false} ref=${focus ? focusOnce : undefined} ...${rest} />`;
}

export function Field({ field, action = "OK", focus, placeholder, send = say }) {
  return html`<form class="field" onSubmit=${onSubmit((text) => send(field.line + text))}>
    <${Input} label=${field.label} focus=${focus} placeholder=${placeholder ?? field.label} />
    <button>${action}</button>
  </form>`;
}

// Sends its number on Enter and on leaving it, so that several can be filled in one after another.
export function NumberField({ field, focus }) {
  const send = ({ target }) => {
    const text = target.value.trim();
    target.value = "";
    if (text) say(field.line + text);
  };
  return html`<label class="number">
    <span>${field.label}</span>
    <${Input} label=${field.label} placeholder=${field.value} focus=${focus} inputmode="numeric" maxlength="4"
      onBlur=${send} onKeyDown=${(event) => event.key === "Enter" && event.target.blur()} />
  </label>`;
}

// The sheet comes inside the view, so it can be saved even after the referee has gone.
export function Download({ view }) {
  return view?.sheet?.length > 0 && html`<a class="button" download="tysiac.csv"
    href=${`data:text/csv;base64,${view.csv}`}>Pobierz zapis (CSV)</a>`;
}

// A row of buttons or a field, after its label. A choice stays open to show what is chosen.
export function Menu({ items, send = say }) {
  const row = ({ label, buttons }) => {
    const sendRow = buttons.some((button) => button.chosen) ? say : send;
    return html`<div class="buttons" role="group" aria-label=${label}>
      ${buttons.map((button) => html`<${Button} key=${button.line} button=${button} send=${sendRow} />`)}
    </div>`;
  };
  return html`<div class="menu">
    ${items.map((item) => html`<div class="item" key=${item.label}>
      <span class="label">${item.label}</span>
      ${item.buttons ? row(item) : html`<${Field} field=${item} placeholder="" send=${send} />`}
    </div>`)}
  </div>`;
}

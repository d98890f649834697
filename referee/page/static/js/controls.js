// Buttons, fields and rows of them.

import { send } from "./table.js";
import { html } from "./template.js";

export const classes = (...names) => names.filter(Boolean).join(" ");

export const SEAT_COLOURS = 7;
export const seatClass = (seat) => `seat-${seat % SEAT_COLOURS}`;

// Sets --length, by which a style can shrink long text to fit.
export const fitted = (text) => ({ "--length": Math.max(1, text.length) });

export const focusOnce = (element) => element?.focus();

// With an icon, the label is left for the tooltip and for screen readers.
export function Button({ button, look, icon, hotkey, repeats, take = send }) {
  const click = (event) => {
    // The second half of a double click may land on whatever has moved under the pointer.
    if (repeats || event.detail < 2) take(button);
    if (event.detail) event.currentTarget.blur();
  };
  return html`<button type="button" class=${classes(look, button.look, icon && "icon")} onClick=${click}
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

export function Field({ field, action = "OK", focus, placeholder, take = send }) {
  const { intent, fills, pick } = field;
  const submit = (event) => {
    const picked = pick && { [pick.fills]: event.currentTarget.querySelector("select").value };
    const filled = (text) => ({ ...intent, ...picked, [fills]: Array.isArray(intent[fills]) ? [text] : text });
    onSubmit((text) => take({ ...field, intent: filled(text) }))(event);
  };
  return html`<form class="field" onSubmit=${submit}>
    <${Input} label=${field.label} focus=${focus} placeholder=${placeholder ?? field.label} />
    ${pick && html`<span class="label">za:</span><select aria-label=${pick.label}>
      ${pick.options.map((option) => html`<option key=${option} value=${option}>${option}</option>`)}
    </select>`}
    <button>${action}</button>
  </form>`;
}

// The sheet comes inside the view, so it can be saved even after the referee has gone.
export function Download({ view }) {
  return view?.sheet?.length > 0 && html`<a class="button" download="tysiac.csv"
    href=${`data:text/csv;base64,${view.csv}`}>Pobierz zapis (CSV)</a>`;
}

// A row of buttons or a field, after its label. A choice stays open to show what is chosen.
export function Menu({ items, take = send }) {
  const row = ({ label, buttons }) => {
    const takeRow = buttons.some((button) => button.chosen) ? send : take;
    return html`<div class="buttons" role="group" aria-label=${label}>
      ${buttons.map((button) => html`<${Button} key=${button.label} button=${button} take=${takeRow} />`)}
    </div>`;
  };
  return html`<div class="menu">
    ${items.map((item) => html`<div class="item" key=${item.label}>
      <span class="label">${item.label}</span>
      ${item.buttons ? row(item) : html`<${Field} field=${item} placeholder="" take=${take} />`}
    </div>`)}
  </div>`;
}

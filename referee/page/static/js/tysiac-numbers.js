// Tysiąc's forms of numbers. Nothing is sent until the table presses Enter or a button.

import { Input } from "./controls.js";
import { send } from "./table.js";
import { html } from "./template.js";

// What is typed outlives its field, which a question may hide for a moment.
let typed = { form: null, texts: new Map() };

function textsOf(form) {
  if (typed.form !== form) typed = { form, texts: new Map() };
  return typed.texts;
}

export function typedCalls(form, numbers) {
  const texts = textsOf(form);
  const filled = numbers.filter(({ label }) => texts.get(label));
  return filled.map(({ label, call }) => ({ ...call, number: Number(texts.get(label)) }));
}

// A form with no `action` is a draft: it keeps its numbers, to send them again when it is saved.
export function Numbers({ form, numbers, asked, action, question }) {
  const texts = textsOf(form);
  const submit = (event) => {
    event.preventDefault();
    const calls = typedCalls(form, numbers);
    if (calls.length) send({ intent: { intent: "MakeCalls", calls }, question });
    if (!action) return;
    texts.clear();
    for (const input of event.currentTarget.querySelectorAll("input")) input.value = "";
  };
  const field = ({ label, value }) => {
    const note = ({ target }) => {
      target.value = target.value.replace(/\D/g, "");
      texts.set(label, target.value);
    };
    return html`<label class="number" key=${label}>
      <span>${label}</span>
      <${Input} label=${label} class=${label === asked ? "asked" : undefined} placeholder=${value} onInput=${note}
        value=${texts.get(label) ?? ""} focus=${label === asked} inputmode="numeric" maxlength="4" />
    </label>`;
  };
  return html`<form class="numbers" key=${form} onSubmit=${submit}>
    ${numbers.map(field)}<button hidden=${!action}>${action}</button>
  </form>`;
}

// Tysiąc's forms of numbers. Nothing is sent until the table presses Enter or a button.

import { Button, Input, classes, fitted } from "./controls.js";
import { send, table, update } from "./table.js";
import { html } from "./template.js";

const STEP = 10;
const DIGITS = 3;

// What is entered outlives its field, which a question may hide for a moment.
const draftOf = (form) => (table.draft?.form === form ? table.draft : { form, texts: {}, suits: [] });
const change = (form, changes) => update({ draft: { ...draftOf(form), ...changes } });

// An entry gives way to a number that reaches the referee after it, as one that is said aloud does.
function entered(form, { call, value }) {
  const entry = draftOf(form).texts[`:${call.player}`];
  return entry?.over === value ? entry.text : undefined;
}

export function typedCalls(form, numbers) {
  const filled = numbers.filter((number) => entered(form, number));
  return filled.map((number) => ({ ...number.call, number: Number(entered(form, number)) }));
}

const selectAll = ({ target }) => target.select();

// A form with no `action` is a draft: it keeps its numbers, to send them again when it is saved.
export function Numbers({ form, numbers, asked, action, question }) {
  const { texts, picked } = draftOf(form);
  const current = numbers.find(({ label }) => label === (picked ?? asked)) ?? numbers[0];
  const write = (number, text) => {
    const entry = { text: text.replace(/\D/g, "").slice(0, DIGITS), over: number.value };
    change(form, { texts: { ...texts, [`:${number.call.player}`]: entry } });
    return entry.text;
  };
  const submit = (event) => {
    event.preventDefault();
    const calls = typedCalls(form, numbers);
    if (calls.length) send({ intent: { intent: "MakeCalls", calls }, question });
    if (action) update({ draft: null });
  };
  const field = (number) => {
    const { label, value } = number;
    const onInput = ({ target }) => {
      target.value = write(number, target.value);
    };
    return html`<label class="number" key=${label} onClick=${() => change(form, { picked: label })}>
      <span style=${fitted(label)}>${label}</span>
      <${Input} label=${label} placeholder="" class=${classes(number === current && "asked")} inputmode="numeric"
        value=${entered(form, number) ?? value} focus=${label === asked} onInput=${onInput} onFocus=${selectAll} />
    </label>`;
  };
  const key = (label, text) => html`<${Button} button=${{ label }} repeats take=${() => write(current, text)} />`;
  const soFar = entered(form, current) ?? "";
  return html`<form class="numbers" key=${form} onSubmit=${submit}>
    <div class="fields">${numbers.map(field)}<button hidden=${!action}>${action}</button></div>
    <div class="keypad" role="group" aria-label="Cyfry">
      ${[..."1234567890"].map((digit) => key(digit, soFar + digit))}${key("←", (entered(form, current) ?? current.value).slice(0, -1))}
    </div>
  </form>`;
}

// The classic game's bid of any size. The suits come up once it is more than the cards alone can make.
export function Jump({ form, jump, action }) {
  const { amount: text = String(jump.least), suits } = draftOf(form);
  const amount = Number(text);
  const needed = amount > jump.covered ? suits : [];
  const shown = jump.suits.filter(({ suit }) => needed.includes(suit));
  const covered = amount <= shown.reduce((sum, { meld }) => sum + meld, jump.covered);
  const step = (label, by) => {
    const next = Math.min(jump.most, Math.max(jump.least, Math.round(amount / STEP) * STEP + by));
    return html`<${Button} button=${{ label }} repeats take=${() => change(form, { amount: String(next) })} />`;
  };
  const toggle = ({ suit, name, sign, meld }) => {
    const chosen = suits.includes(suit);
    const take = () => change(form, { suits: chosen ? suits.filter((other) => other !== suit) : [...suits, suit] });
    return html`<${Button} key=${suit} button=${{ label: `${sign} ${name} +${meld}`, chosen }} look=${suit} take=${take} />`;
  };
  const onInput = ({ target }) => {
    target.value = target.value.replace(/\D/g, "").slice(0, DIGITS);
    change(form, { amount: target.value });
  };
  const submit = (event) => {
    event.preventDefault();
    send({ intent: { intent: "MakeCalls", calls: [{ ...jump.call, number: amount, suits: needed }] } });
  };
  return html`<form class="numbers jump" key=${form} aria-label="Licytacja z meldunkiem" onSubmit=${submit}>
    <div class="fields">
      ${step("−10", -STEP)}
      <span class="number"><${Input} label="Inna stawka" placeholder="" inputmode="numeric" value=${text}
        onInput=${onInput} onFocus=${selectAll} /></span>
      ${step("+10", STEP)}
      <button disabled=${!covered || !amount}>${action} ${text}</button>
    </div>
    <div class=${classes("buttons", amount <= jump.covered && "needless")} role="group" aria-label="Pokazuję meldunek">
      <span class="hint">Wskaż meldunek:</span>${jump.suits.map(toggle)}
    </div>
  </form>`;
}

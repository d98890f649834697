// The word game's moves from the page: buzzer keys and, with no microphone, typed clues and answers.

import { Button, Input, fitted, onSubmit } from "./controls.js";
import { send, table, update } from "./table.js";
import { html } from "./template.js";

export function buzz(view, side) {
  if (!side.buzz) return;
  if (view.live || view.phase === "volunteering") {
    document.querySelectorAll(".side")[view.sides.indexOf(side)].animate({ scale: [1.08, 1] }, 400);
    return send(side.buzz);
  }
  update({ typist: side.players[0] });
  document.querySelector(".typing input").focus();
}

export function ClueForm({ view }) {
  const players = view.sides.filter((side) => side.buzz).flatMap((side) => side.players);
  const longest = players.reduce((one, other) => (other.length > one.length ? other : one), "");
  const giver = players.includes(table.typist) ? table.typist : players[0];
  return html`<form class="field" onSubmit=${onSubmit((text) => send({ intent: { intent: "Clue", text, giver } }))}>
    <select aria-label="Kto podpowiada" value=${giver} style=${fitted(longest)}
      onChange=${(event) => update({ typist: event.target.value })}>
      ${players.map((player) => html`<option key=${player} value=${player}>${player}</option>`)}
    </select>
    <${Input} label="Podpowiedź" />
    <button class="main">Klep!</button>
  </form>`;
}

export function Volunteers({ view }) {
  const volunteer = (side) => html`<${Button} button=${side.buzz} look="main" />`;
  return html`<div class="buttons">${view.sides.filter((side) => side.buzz).map(volunteer)}<${PassTime} /></div>`;
}

export function AnswerForm({ view }) {
  // After a slap that was typed with no name, only a typed line can say who answers.
  const { players } = view.attempt;
  const answer = (...said) => send({ intent: { intent: "Answers", words: players.map((player, at) => [player, said[at]]) } });
  return html`
    ${players.length === view.voices && html`<form class="field answers" onSubmit=${onSubmit(answer)}>
      ${players.map((player, at) => html`<label key=${player}>
        <span style=${fitted(player)}>${player}</span>
        <${Input} label=${`${player} mówi`} placeholder="hasło" focus=${at === 0}
          onKeyDown=${at < players.length - 1 ? toNextInput : undefined} />
      </label>`)}
      <button class="main">Razem!</button>
    </form>`}
    <${PassTime} label="Nikt nie odpowiada" />`;
}

// Enter after the first answer must not hand in the others as silence.
function toNextInput(event) {
  if (event.key !== "Enter") return;
  event.preventDefault();
  event.target.closest("label").nextElementSibling.querySelector("input").focus();
}

// In a typed game, time passes only when the table says so.
export function PassTime({ label = "Czas minął" }) {
  const intent = { intent: "Elapsed", seconds: table.secondsLeft };
  return table.secondsLeft !== null && html`<${Button} button=${{ label, intent }} />`;
}

// The end of any game.

import { Button, classes, seatClass } from "./controls.js";
import { html } from "./template.js";

const STEPS = [2, 1, 3];
const CONFETTI = 48;

export function Podium({ podium }) {
  const at = (place) => podium.places.filter((side) => side.place === place);
  const rest = podium.places.filter((side) => side.place > STEPS.length);
  return html`<section class="panel podium" aria-label="Podium">
    <${Confetti} />
    <h2>${at(1).length > 1 ? "Remis!" : "Koniec gry!"}</h2>
    <div class="steps">
      ${STEPS.filter((place) => at(place).length).map((place) => html`<div class=${`step place-${place}`}
        role="group" aria-label=${`Miejsce ${place}`}>
        <div class=${classes("names", at(place).length > 2 && "many")}>
          ${at(place).map((side) => html`<span class=${seatClass(side.seat)}>${side.name}</span>`)}
        </div>
        <div class="block"><b>${"I".repeat(place)}</b>${at(place)[0].points} pkt</div>
      </div>`)}
    </div>
    ${rest.length > 0 && html`<p class="rest">
      ${rest.map((side) => html`<span>${side.place}. ${side.name}: ${side.points} pkt</span>`)}
    </p>`}
    <div class="buttons">
      <${Button} button=${podium.rematch} look="big main" />
      <${Button} button=${podium.leave} look="big" />
    </div>
  </section>`;
}

function Confetti() {
  // Steps that share no factor with the ranges scatter the pieces in the same way at every drawing.
  const piece = (_, at) => html`<i class=${seatClass(at)}
    style=${{ "--x": (at * 37) % 100, "--delay": ((at * 7) % 23) / 10 }}></i>`;
  return html`<div class="confetti" aria-hidden="true">${Array.from({ length: CONFETTI }, piece)}</div>`;
}

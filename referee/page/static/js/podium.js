// The end of any game.

import { Button, seatClass } from "./controls.js";
import { html } from "./template.js";

const STEPS = [2, 1, 3];
const CONFETTI = 48;

export function Podium({ podium }) {
  const at = (place) => podium.places.filter((side) => side.place === place);
  const rest = podium.places.filter((side) => side.place > STEPS.length);
  // The more there is to read, the smaller the names.
  const length = podium.places.reduce((sum, side) => sum + side.name.length, 0);
  return html`<section class="panel podium" aria-label="Podium" style=${{ "--length": length }}>
    <${Confetti} />
    <h2>${at(1).length > 1 ? "Remis!" : "Koniec gry!"}</h2>
    <div class="steps">
      ${STEPS.filter((place) => at(place).length).map((place) => html`<div class=${`step place-${place}`}
        role="group" aria-label=${`Miejsce ${place}`}>
        <div class="names">
          ${at(place).map((side) => html`<span class=${seatClass(side.seat)}>${side.name}</span>`)}
        </div>
        <div class="block"><b>${"I".repeat(place)}</b>miejsce · ${at(place)[0].points} pkt</div>
      </div>`)}
    </div>
    ${rest.length > 0 && html`<p class="rest">
      ${rest.map((side) => html`<span>${side.place}. ${side.name}: ${side.points} pkt</span>`)}
    </p>`}
    ${podium.highlights.length > 0 && html`<ul class="highlights" aria-label="Najlepsze chwile">
      ${podium.highlights.map(({ title, detail }) => html`<li><small>${title}</small>${detail}</li>`)}
    </ul>`}
    <div class="buttons">${podium.sequels.map((button) => html`<${Button} button=${button} look="big" />`)}</div>
  </section>`;
}

export function Ranking({ ranking }) {
  const line = ({ player, wins, games }) => html`<tr>
    <td>${1 + ranking.filter((other) => other.wins > wins).length}.</td>
    <th scope="row">${player}</th>
    <td><b>${wins}</b> z ${games}</td>
  </tr>`;
  return html`<section class="panel ranking" aria-label="Ranking" tabindex="0">
    <h3>Wygrane ze wszystkich wieczorów</h3>
    <table>${ranking.map(line)}</table>
  </section>`;
}

function Confetti() {
  // Steps that share no factor with the ranges scatter the pieces in the same way at every drawing.
  const piece = (_, at) => html`<i class=${seatClass(at)}
    style=${{ "--x": (at * 37) % 100, "--delay": ((at * 7) % 23) / 10 }}></i>`;
  return html`<div class="confetti" aria-hidden="true">${Array.from({ length: CONFETTI }, piece)}</div>`;
}

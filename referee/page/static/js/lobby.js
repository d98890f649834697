// Setting a game up.

import { Button, Field, Menu, classes, fitted, seatClass } from "./controls.js";
import { Frame } from "./frame.js";
import { Question } from "./question.js";
import { html } from "./template.js";

export function Lobby({ view }) {
  if (view.question) return html`<${Frame} view=${view}><${Question} question=${view.question} /><//>`;
  return html`<${Frame} view=${view}>
    <section class="panel players" aria-label="Gracze">
      <h2>Kto gra?</h2>
      <${Field} field=${view.add} action="Dodaj" focus />
      <ol>
        ${view.players.map((player) => html`<li key=${player.name} class=${classes("card", seatClass(player.seat))}>
          <span class="name" style=${fitted(player.name)}>${player.name}</span>
          ${player.up && html`<${Button} button=${player.up} icon="↑" />`}
          <${Button} button=${player.remove} icon="×" />
        </li>`)}
      </ol>
      <footer>
        <p class="hint">
          ${view.hint} ${view.live && "Możecie też przedstawić się na głos: „Jestem Ala”."}
        </p>
        ${view.start
          ? html`<${Button} button=${view.start} look="big main" />`
          : html`<button type="button" class="big" disabled>Gramy!</button>`}
      </footer>
    </section>
    <section class="panel rules" aria-label="Zasady stołu">
      <h2>W co gramy?</h2>
      <div class="buttons games" role="group" aria-label=${view.games.label}>
        ${view.games.buttons.map((button) => html`<${Button} button=${button} look="big" />`)}
      </div>
      <${Menu} items=${view.menu} />
    </section>
  <//>`;
}

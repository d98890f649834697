// Tysiąc's screen.

import { Button, classes, fitted, seatClass } from "./controls.js";
import { Frame } from "./frame.js";
import { Podium, Ranking } from "./podium.js";
import { html } from "./template.js";
import { Action, Correction } from "./tysiac-action.js";
import { Chart, Sheet } from "./tysiac-sheet.js";

const PHASES = { bidding: "licytacja", playing: "rozgrywka", counting: "liczenie" };

export function Tysiac({ view }) {
  const title = view.podium ? "Tysiąc" : `Tysiąc · rozdanie ${view.deal} · ${PHASES[view.phase]}`;
  return html`<${Frame} view=${view} middle=${html`<p class="deal-number">${title}</p>`}>
    <${Middle} view=${view} />
    <ul class="sides" aria-label="Wynik">
      ${view.players.map((player, seat) => html`<${Player} key=${player.name} player=${player} seat=${seat} />`)}
    </ul>
    <aside class="past">
      ${view.podium?.ranking.length ? html`<${Ranking} ranking=${view.podium.ranking} />` : html`<${Chart} view=${view} />`}
      <${Sheet} view=${view} />
    </aside>
  <//>`;
}

function Middle({ view }) {
  if (view.correction) return html`<${Correction} view=${view} />`;
  if (view.podium && !view.question) return html`<${Podium} podium=${view.podium} />`;
  const { trump } = view;
  return html`
    <div class="contract">
      <section class="card bid" aria-label="Stawka">
        <small>Stawka</small>
        <b key=${view.bid}>${view.bid || "–"}</b>
        <span style=${fitted(view.bidder)}>${view.bidder}</span>
      </section>
      <section class=${classes("card trump", trump?.suit ?? "none")} key=${trump?.suit} aria-label="Atut">
        <small>Atut</small>
        ${trump?.sign && html`<b>${trump.sign}</b>`}
        <span>${trump?.name ?? "brak"}</span>
      </section>
    </div>
    ${view.paused && !view.question
      ? html`<section class="panel action"><h2>Przerwa</h2><${Button} button=${view.goOn} look="big main" /></section>`
      : html`<${Action} view=${view} />`}`;
}

function Player({ player, seat }) {
  return html`<li class=${classes("card side", seatClass(seat), player.out && "out", player.turn && "trying")}>
    ${player.notes.length > 0 && html`<span class="stamp">${player.notes.join(" · ")}</span>`}
    <span class="name" style=${fitted(player.name)}>${player.name}</span>
    <b class="points" key=${player.total}>${player.total}</b>
    <span class="melds">
      ${player.melds.map(({ suit, name, sign, meld }) => html`<i class=${suit} title=${name}>${sign}${meld}</i>`)}
    </span>
  </li>`;
}

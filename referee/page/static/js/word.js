// The word game's screen.

import { Button, classes, fitted, seatClass } from "./controls.js";
import { Dialog } from "./dialog.js";
import { Frame } from "./frame.js";
import { Podium, Ranking } from "./podium.js";
import { table } from "./table.js";
import { html } from "./template.js";
import { Action, Exchange, Readings } from "./word-action.js";
import { buzz } from "./word-typing.js";

const HURRY_SECONDS = 5;

export function WordGame({ view }) {
  const ended = view.podium && !view.question;
  return html`<${Frame} view=${view} middle=${html`<${Progress} rounds=${view.rounds} />`}>
    ${ended ? html`<${Podium} podium=${view.podium} />` : html`
      <section class="card theme" key=${view.theme} aria-label="Temat">
        <small>${view.deciding ? "Dogrywka" : `Runda ${view.round} z ${view.rounds.length}`}</small>
        <h2 style=${fitted(view.theme)}>${view.theme || "Temat z karty…"}</h2>
      </section>
      <${Letter} view=${view} />
      <${Action} view=${view} />`}
    <ul class=${classes("sides", view.sides.length > 4 && "many")} aria-label="Wynik">
      ${view.sides.map((side, seat) => html`<${Side} key=${side.name} view=${view} side=${side} seat=${seat} />`)}
    </ul>
    <${Past} view=${view} />
    <${Dialog} name="corrections" title="Popraw ostatnią próbę" items=${view.corrections}>
      ${view.attempt && html`<${Exchange} attempt=${view.attempt} />`}
    <//>
  <//>`;
}

function Progress({ rounds }) {
  return html`<div class="progress" aria-label="Litery tej gry">
    ${rounds.map((marks) => html`<div>${marks.map((mark) => html`<i class=${mark.kind}>${mark.letter}</i>`)}</div>`)}
  </div>`;
}

function Letter({ view }) {
  if (view.paused) {
    return html`<section class="letter-place">
      <div class="card letter paused">Przerwa<${Button} button=${view.goOn} look="big main" /></div>
    </section>`;
  }
  const seconds = table.secondsLeft;
  const timed = seconds !== null && view.timeLimit && view.phase !== "countdown" && table.count === null;
  return html`<section class="letter-place">
    <div class="card letter" key=${view.turn + view.letter} role="group" aria-label="Litera">
      <b>${view.letter.toUpperCase() || "?"}</b>
    </div>
    ${timed && html`<div class=${classes("timer", seconds <= HURRY_SECONDS && "hurry")} role="timer"
      style=${{ "--left": seconds / view.timeLimit }}><span>${seconds}</span></div>`}
  </section>`;
}

function Side({ view, side, seat }) {
  const points = side.points.join(" / ");
  const waits = side.out && !side.mayGuess;
  return html`<li class=${classes("card side", seatClass(seat), waits && "out", side.trying && "trying")}>
    <button type="button" class="buzzer" disabled=${!side.buzz} onClick=${() => buzz(view, side)}
      aria-label=${`Klepnij: ${side.name}`} title="Ten klawisz zastępuje klepnięcie">${side.key}</button>
    <span class="name" style=${fitted(side.name)}>${side.name}</span>
    ${side.out && html`<span class=${classes("stamp", !waits && "mild")}>${waits ? "czekają" : "może zgadywać"}</span>`}
    <b class="points" key=${points}>${points}</b>
    <span class="adjust"><${Button} button=${side.more} icon="+" repeats /><${Button} button=${side.less} icon="−" repeats /></span>
  </li>`;
}

function Past({ view }) {
  // The last ruling can still be questioned, though the middle of the screen has moved on.
  const open = view.verdictIsPast && view.verdictIsRuling && !view.question && view.attempt;
  const ruling = view.history.findIndex((entry) => entry.clue);
  const ranked = view.podium?.ranking.length > 0;
  return html`<aside class=${classes("past", ranked && "ranked")}>
    <section class="panel history" aria-label="Historia" tabindex="0">
      <h3>Historia</h3>
      <ol>
        ${view.history.map((entry, at) => html`<li key=${view.history.length - at} class=${entry.kind}>
          <i>${entry.letter || "±"}</i>
          <div>
            ${entry.clue && html`<${Exchange} attempt=${entry} />`}<small>${entry.text}</small>
            ${open && at === ruling && html`<${Readings} attempt=${view.attempt} objection=${view.attempt.objection} />`}
          </div>
        </li>`)}
      </ol>
      ${!view.history.length && html`<p class="hint">Tu pojawi się każda próba.</p>`}
    </section>
    ${ranked ? html`<${Ranking} ranking=${view.podium.ranking} />` : html`<section class="panel used" aria-label="Słowa, które już padły" tabindex="0">
      <h3>Już padły</h3>
      <ul>${view.used.map((word) => html`<li>${word}</li>`)}</ul>
      ${!view.used.length && html`<p class="hint">Słowo, które padło, nie może już być podpowiedzią.</p>`}
    </section>`}
  </aside>`;
}

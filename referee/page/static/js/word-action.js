// The middle of the word game's screen: what to do now, after any attempt that has failed on this letter.

import { Button, classes, fitted } from "./controls.js";
import { Question } from "./question.js";
import { table } from "./table.js";
import { html } from "./template.js";
import { AnswerForm, ClueForm, PassTime, Volunteers } from "./word-typing.js";

const HEADLINES = {
  failed: "Pudło!",
  foul: "Faul!",
  void: "Remis",
  lapsed: "Nikt nie zgaduje",
};

export function Action({ view }) {
  const { question, attempt } = view;
  if (question) {
    // With real cards a question follows each ruling at once, and must not hide it.
    const afterRuling = view.verdictIsRuling && ["theme", "letter"].includes(question.about);
    return html`<${Question} question=${question}>
      ${afterRuling && html`<${Exchange} attempt=${view.verdict} />`}
      ${(afterRuling || attempt?.askedAbout) && html`<${Readings} attempt=${attempt} />`}
    <//>`;
  }
  if (view.phase === "countdown" || table.count !== null) return html`<${Countdown} view=${view} />`;
  if (view.phase === "volunteering") {
    return html`<section class="panel action volunteering">
      <${Clue} attempt=${attempt} />
      <h2>Kto zgaduje?</h2>
      ${view.live ? html`<p class="prompt">Klepnij kartę bez słowa.</p>` : html`<${Volunteers} view=${view} />`}
    </section>`;
  }
  const verdict = view.verdictIsPast ? null : view.verdict;
  return html`<section class=${classes("panel action", verdict?.kind)} aria-label="Werdykt">
    ${verdict && html`<${Verdict} view=${view} />`}
    <${Prompt} view=${view} again=${Boolean(verdict)} />
    ${!view.live && !view.paused && html`<div class="typing"><${ClueForm} view=${view} /><${PassTime} /></div>`}
  </section>`;
}

function Prompt({ view, again }) {
  if (view.paused) return html`<h2>Czas stoi</h2>`;
  if (again) return html`<p class="prompt">${view.live ? "Kto ma nową podpowiedź, niech klepnie!" : "Kto ma nową podpowiedź?"}</p>`;
  if (!view.live) return html`<h2>Masz hasło?</h2><p class="prompt">Wybierz, kto klepnął, i wpisz podpowiedź.</p>`;
  return html`<h2>Masz hasło?</h2>
    <p class="prompt">Klepnij kartę i od razu powiedz podpowiedź.</p>
    <p class="hint">Zamiast klepać, możesz nacisnąć klawisz widoczny przy swoim imieniu.</p>`;
}

export function Exchange({ attempt }) {
  return html`<p class="exchange">
    <span>${attempt.clue}</span>${attempt.words.length > 0 && html` › <b>${attempt.words.join(" / ")}</b>`}
  </p>`;
}

function Clue({ attempt }) {
  const [giver] = attempt.players;
  return html`<p class="clue">
    <small>${giver ? `${giver} podpowiada` : "Podpowiedź"}</small>
    <b style=${fitted(attempt.clue)}>${attempt.clue}</b>
  </p>`;
}

export function Count() {
  const count = table.count ?? 0;
  return html`<b class=${classes("count", !count && "now")} key=${count}>${count || "Teraz!"}</b>`;
}

function Countdown({ view }) {
  return html`<section class="panel action countdown" aria-label="Odliczanie">
    ${view.phase === "countdown" && html`<${Clue} attempt=${view.attempt} />`}
    ${view.live
      ? html`<${Count} />`
      : html`<h2>5, 4, 3, 2, 1…</h2><${AnswerForm} view=${view} />`}
  </section>`;
}

function Verdict({ view: { verdict, attempt, verdictIsRuling, history } }) {
  return html`<div class="verdict" key=${history.length + verdict.text}>
    <header><h2>${HEADLINES[verdict.kind]}</h2>${verdict.clue && html`<${Exchange} attempt=${verdict} />`}</header>
    <p class="reason">${verdict.text}</p>
    ${verdictIsRuling && html`<${Readings} attempt=${attempt} objection=${attempt.objection} />`}
  </div>`;
}

export function Readings({ attempt, objection }) {
  return html`<div class="readings">
    ${attempt.saidBy.length > 0 && html`<p class="hint">${attempt.saidBy.map((said) => said.join(": ")).join(" · ")}</p>`}
    ${attempt.readings.map((row) => html`<div class="buttons" role="group" aria-label=${row.label}>
      <span class="label">${row.label}:</span>
      ${row.buttons.map((button) => html`<${Button} key=${button.label} button=${button} />`)}
    </div>`)}
    ${objection && html`<${Button} button=${objection} look="objection" />`}
  </div>`;
}

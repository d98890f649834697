// The set-up: who plays, what, and by which house rules, or which game to carry on.

import { Button, Input, Menu, classes, fitted, seatClass } from "./controls.js";
import { Dialog } from "./dialog.js";
import { Frame } from "./frame.js";
import { Question } from "./question.js";
import { send, table, update } from "./table.js";
import { html } from "./template.js";

const GAMES_IN_VIEW = 1;

// Names that were sent, and stay in the field until they are seated, so that a refused one can be mended.
let sent = null;

export function Lobby({ view }) {
  const tools = html`<nav class="buttons" aria-label="Polecenia">
    ${view.back && !view.question && html`<${Button} button=${view.back} />`}
    <${Button} button=${view.leave} />
  </nav>`;
  if (view.question) {
    const others = view.question.about === "resume" ? view.unfinished.slice(1) : [];
    return html`<${Frame} view=${view} tools=${tools}>
      <${Question} question=${view.question}>
        ${others.length > 0 && html`<h3>Starsze gry</h3><${Unfinished} games=${others} />`}
      <//>
    <//>`;
  }
  const more = view.unfinished.length > GAMES_IN_VIEW;
  return html`<${Frame} view=${view} tools=${tools}>
    <${Players} view=${view} />
    <section class="panel rules" aria-label="Zasady stołu">
      <div class="buttons games" role="group" aria-label=${view.games.label}>
        ${view.games.buttons.map((button) => html`<${Button} button=${button} look="big" />`)}
      </div>
      <${Menu} items=${view.menu} />
      ${view.unfinished.length > 0 && html`<footer>
        <${Unfinished} games=${view.unfinished.slice(0, GAMES_IN_VIEW)} />
        ${more && html`<button type="button" onClick=${() => update({ dialog: "unfinished" })}>
          Wszystkie (${view.unfinished.length})…
        </button>`}
      </footer>`}
    </section>
    <${Dialog} name="unfinished" title="Niedokończone gry"><${Unfinished} games=${view.unfinished} /><//>
  <//>`;
}

const tidy = (name) => name.normalize().trim().replace(/\s+/g, " ");

function Players({ view }) {
  const names = view.players.map((player) => player.name);
  if (names.includes(sent)) {
    if (tidy(table.name) === sent) table.name = "";
    sent = null;
  }
  const withName = (control) => {
    const name = tidy(table.name);
    sent = names.includes(name) ? null : name;
    send({ intent: { ...control.intent, name } });
  };
  const add = (event) => {
    event.preventDefault();
    if (tidy(table.name)) withName(view.add);
  };
  return html`<section class="panel players" aria-label="Gracze">
    <header>
      <h2>Kto gra?</h2>
      ${view.shuffle && html`<${Button} button=${view.shuffle} repeats />`}
    </header>
    <form class="field" onSubmit=${add}>
      <${Input} label=${view.add.label} focus value=${table.name}
        onInput=${(event) => update({ name: event.target.value })} />
      <button>Dodaj</button>
    </form>
    <ol>${view.players.map((player) => html`<${Player} key=${player.name} player=${player} />`)}</ol>
    ${view.lastTable && html`<${Button} button=${view.lastTable} look="good last-table" />`}
    <footer>
      <p class="hint">${view.hint} ${view.live && !view.ready && "Możecie też mówić: „Jestem Ala”."}</p>
      ${view.practise && html`<${Button} button=${view.practise} look="big" />`}
      ${view.ready || tidy(table.name)
        ? html`<${Button} button=${view.start} look="big main" take=${withName} />`
        : html`<button type="button" class="big" disabled>Gramy!</button>`}
    </footer>
  </section>`;
}

const selectAll = (input) => input.select();

function Player({ player }) {
  const { name, rename } = player;
  const finish = (text) => {
    if (table.renaming !== name) return;
    update({ renaming: null });
    if (tidy(text) && tidy(text) !== name) send({ intent: { ...rename.intent, to: text } });
  };
  const onKeyDown = ({ key, target }) => ["Enter", "Escape"].includes(key) && finish(key === "Enter" ? target.value : "");
  return html`<li class=${classes("card", seatClass(player.seat))}>
    ${table.renaming === name
      ? html`<${Input} label=${rename.label} value=${name} ref=${selectAll} onKeyDown=${onKeyDown}
          onBlur=${({ target }) => finish(target.value)} />`
      : html`<span class="name" style=${fitted(name)}>${name}</span>`}
    <span class="icons">
      ${player.up && html`<${Button} button=${player.up} icon="↑" />`}
      <${Button} button=${{ label: rename.label }} icon="✎" take=${() => update({ renaming: name })} />
      <${Button} button=${player.remove} icon="×" />
    </span>
  </li>`;
}

function Unfinished({ games }) {
  return html`<ul class="unfinished" aria-label="Niedokończone gry">
    ${games.map((game) => html`<li>
      <p><b>${game.title}</b> · ${game.when}<small>${game.score}</small></p>
      <${Button} button=${game.button} look="good" />
    </li>`)}
  </ul>`;
}

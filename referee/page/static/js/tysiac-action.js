// The middle of Tysiąc's screen: whose turn it is, and the calls that can be made.

import { Button, Menu, classes, fitted } from "./controls.js";
import { Question } from "./question.js";
import { send } from "./table.js";
import { html } from "./template.js";
import { Jump, Numbers, typedCalls } from "./tysiac-numbers.js";

export function Action({ view }) {
  const { question, trick } = view;
  const counting = ["points", "remainder"].includes(question?.about);
  const cards = trick && html`<${Trick} trick=${trick} />`;
  if (question) {
    return html`<${Question} question=${question} keys=${counting ? 0 : undefined}>
      ${cards}${counting && html`<${Calls} view=${view} />`}
    <//>`;
  }
  return html`<section class=${classes("panel action", trick && "crowded")} aria-label="Ruch">
    <h2 style=${fitted(headline(view))}>${headline(view)}</h2>
    ${cards}
    <${Calls} view=${view} />
  </section>`;
}

function headline({ phase, turn, bidder, bid }) {
  if (phase === "bidding") return `Licytuje ${turn}`;
  if (phase === "counting") return "W kartach musi być razem 120";
  return turn ? `Kartę daje ${turn}` : `${bidder} gra za ${bid}`;
}

function Calls({ view }) {
  const bidding = view.phase === "bidding";
  const counting = view.phase === "counting";
  const call = (button) => html`<${Button} key=${button.label} button=${button}
    look=${classes(!view.trick && "big", !button.look && "main")} />`;
  return html`
    ${counting && html`<${Numbers} form=${`count ${view.deal}`} numbers=${view.numbers} asked=${view.turn} action="Zapisz" />`}
    ${view.melds.map(({ label, buttons }) => html`<div class="buttons" role="group" aria-label=${label}>
      <span class="label">${label}:</span>
      ${buttons.map((button) => html`<${Button} key=${button.label} button=${button} />`)}
    </div>`)}
    ${!counting && html`<div class="buttons">
      ${view.calls.map(call)}
      ${!bidding && !view.trick && html`<${Button} button=${view.dispute} />`}
    </div>`}
    ${view.jump && html`<${Jump} form=${`bid ${view.deal} ${view.bid} ${view.jump.call.player}`} jump=${view.jump}
      action=${bidding ? "Daję" : "Podnoszę do"} />`}
    ${!bidding && !view.trick && view.musik.length > 0 && html`<${Menu} items=${view.musik} />`}`;
}

function Trick({ trick }) {
  return html`<div class="trick">
    <div class="pack" role="group" aria-label="Karty">
      ${trick.pack.map((card) => card.gone
        ? html`<i></i>`
        : html`<${Button} key=${card.button.label} button=${card.button} look=${card.suit} icon=${card.face} />`)}
    </div>
    <div class="played" role="group" aria-label="Lewa">
      ${trick.cards.map((card) => html`<b class=${`card ${card.suit}`} title=${card.button.label}>${card.face}</b>`)}
    </div>
  </div>`;
}

export function Correction({ view: { correction, question } }) {
  const [save, cancel] = question.rows[0].buttons;
  const form = `correction ${question.number}`;
  // The numbers go with the saving, so that one which is refused leaves the deal as it was.
  const saveAll = () => send({ ...save, intent: { ...save.intent, calls: typedCalls(form, correction.numbers) } });
  return html`<section class="panel correction" aria-label="Poprawka" tabindex="-1">
    <header>
      <h2>Rozdanie ${correction.deal}</h2>
      <${Numbers} form=${form} numbers=${correction.numbers} question=${question.number} />
    </header>
    <${Menu} items=${correction.menu} />
    <div class="buttons">
      <${Button} button=${save} look="big good" take=${saveAll} /><${Button} button=${cancel} look="big" />
    </div>
  </section>`;
}

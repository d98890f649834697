// The middle of Tysiąc's screen: whose turn it is, and the calls that can be made.

import { Button, Menu, NumberField, classes } from "./controls.js";
import { Question } from "./question.js";
import { html } from "./template.js";

export function Action({ view }) {
  const { question, trick } = view;
  const counting = ["points", "remainder"].includes(question?.about);
  const cards = trick && html`<${Trick} trick=${trick} />`;
  if (question) {
    return html`<${Question} question=${question}>${cards}${counting && html`<${Calls} view=${view} />`}<//>`;
  }
  return html`<section class=${classes("panel action", trick && "crowded")} aria-label="Ruch">
    <h2>${headline(view)}</h2>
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
  const melds = view.offers.filter((offer) => offer.suit);
  const others = view.offers.filter((offer) => !offer.suit);
  const asked = view.question?.about === "points" && view.turn;
  const meld = ({ button, suit }) => html`<${Button} key=${button.line} look=${classes(suit.suit, bidding && "raise")}
    button=${{ ...button, label: `${suit.sign} ${suit.name} ${bidding ? "" : suit.meld}`.trim() }} />`;
  const other = ({ button }) => html`<${Button} key=${button.line} button=${button}
    look=${classes(!view.trick && "big", ["pas", "bomba"].includes(button.line) ? "bad" : "main")} />`;
  return html`
    ${view.phase === "counting" && html`<${Numbers} fields=${view.fields} asked=${asked} />`}
    ${melds.length > 0 && html`<div class="buttons" role="group" aria-label="Meldunek">
      <span class="label">${bidding ? `${parseInt(melds[0].button.line)} z meldunkiem:` : "Meldunek:"}</span>
      ${melds.map(meld)}
    </div>`}
    ${view.phase !== "counting" && html`<div class="buttons">
      ${others.map(other)}
      ${view.fields.length > 0 && html`<${Numbers} fields=${view.fields} />`}
      ${!bidding && !view.trick && html`<${Button} button=${view.dispute} />`}
    </div>`}
    ${!bidding && !view.trick && view.musik.length > 0 && html`<${Menu} items=${view.musik} />`}`;
}

function Numbers({ fields, asked }) {
  return html`<div class="numbers">
    ${fields.map((field) => html`<${NumberField} key=${field.line} field=${field} focus=${field.label === asked} />`)}
  </div>`;
}

function Trick({ trick }) {
  return html`<div class="trick">
    <div class="pack" role="group" aria-label="Karty">
      ${trick.pack.map((card) => card.gone
        ? html`<i></i>`
        : html`<${Button} key=${card.button.line} button=${card.button} look=${card.suit} icon=${card.face} />`)}
    </div>
    <div class="played" role="group" aria-label="Lewa">
      ${trick.cards.map((card) => html`<b class=${`card ${card.suit}`} title=${card.button.label}>${card.face}</b>`)}
    </div>
  </div>`;
}

export function Correction({ view: { correction, question } }) {
  const [save, cancel] = question.rows[0].buttons;
  return html`<section class="panel correction" aria-label="Poprawka" tabindex="-1">
    <header>
      <h2>Rozdanie ${correction.deal}</h2>
      <${Numbers} fields=${correction.fields} />
    </header>
    <${Menu} items=${correction.menu} />
    <div class="buttons"><${Button} button=${save} look="big good" /><${Button} button=${cancel} look="big" /></div>
  </section>`;
}

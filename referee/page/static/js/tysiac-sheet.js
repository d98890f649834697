// Tysiąc's score sheet, and its chart of the race to the goal.

import { Button, Download, classes, fitted, seatClass } from "./controls.js";
import { html } from "./template.js";

const [WIDTH, HEIGHT] = [420, 190];
const [LEFT, RIGHT, TOP, BOTTOM] = [44, 10, 12, 12];
const FEWEST_DEALS = 6;

export function Chart({ view: { sheet, players, goal, barrel } }) {
  const totals = sheet.flatMap((row) => row.totals);
  const [low, high] = [Math.min(0, ...totals), Math.max(goal, ...totals)];
  const x = (deal) => LEFT + ((WIDTH - LEFT - RIGHT) * deal) / Math.max(FEWEST_DEALS, sheet.length);
  const y = (total) => TOP + ((HEIGHT - TOP - BOTTOM) * (high - total)) / (high - low);
  const level = (total, look) => html`<g class=${look}>
    <line x1=${LEFT} x2=${WIDTH - RIGHT} y1=${y(total)} y2=${y(total)} />
    <text x=${LEFT - 7} y=${y(total) + 5}>${total}</text>
  </g>`;
  const race = (player, seat) => {
    const points = [0, ...sheet.map((row) => row.totals[seat])].map((total, deal) => `${x(deal)},${y(total)}`);
    return html`<g class=${seatClass(seat)}>
      <title>${player.name}: ${player.total}</title>
      <polyline points=${points.join(" ")} />
      <circle cx=${x(sheet.length)} cy=${y(player.total)} r="7" />
    </g>`;
  };
  return html`<section class="panel chart">
    <h3>Wyścig do tysiąca</h3>
    <svg viewBox=${`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label="Wykres wyników po każdym rozdaniu">
      ${level(0)}${level(goal / 2)}${barrel && level(barrel, "barrel")}${level(goal, "goal")}
      ${players.map(race)}
    </svg>
  </section>`;
}

const signed = (points) => (points > 0 ? `+${points}` : `${points}`.replace("-", "−"));
const stake = (row) => (row.outcome === "bomb" ? " bomba" : ` za ${row.bid}`);

// Only the newest row has this, so the sheet scrolls when it grows.
const showRow = (row) => row && queueMicrotask(() => row.closest(".score-sheet")?.scrollTo(0, row.offsetTop));

export function Sheet({ view }) {
  const { sheet, players } = view;
  const line = (row) => html`<tr key=${row.number} ref=${row === sheet.at(-1) ? showRow : undefined}>
    <th scope="row">${row.number}</th>
    ${players.map((player, seat) => html`<td>
      <b>${row.totals[seat]}</b>
      <small class=${classes(player.name === row.bidder && row.outcome)}
        title=${player.name === row.bidder ? `Stawka ${row.bid}: ${row.told}` : undefined}>
        ${signed(row.gains[seat])}${player.name === row.bidder && stake(row)}
      </small>
    </td>`)}
    <td><${Button} button=${row.correct} icon="✎" /></td>
  </tr>`;
  return html`<section class="panel scores">
    <header><h3>Zapis</h3><${Download} view=${view} /></header>
    <div class="score-sheet" tabindex="0" role="region" aria-label="Zapis">
      <table>
        <thead><tr>
          <td></td>
          ${players.map((player, seat) => html`<th scope="col" class=${seatClass(seat)} style=${fitted(player.name)}>
            ${player.name}
          </th>`)}
          <td></td>
        </tr></thead>
        <tbody>${sheet.map(line)}</tbody>
      </table>
    </div>
  </section>`;
}

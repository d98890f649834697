// The phones' card: the code to scan, and who has joined. It lies over the game without stopping it.

import { Button, Menu } from "./controls.js";
import { send, table, update } from "./table.js";
import { html } from "./template.js";

// The quiet zone that a scanner needs.
const MARGIN = 4;

// Unless the table has said, it is open until the first clue, or until everyone has a phone.
function isOpen({ phones, screen, history, sheet, bidder }) {
  const begun = screen !== "lobby" && (history?.length || sheet?.length || bidder || table.count !== null);
  return phones.on && (table.phonesOpen ?? !(begun || phones.complete));
}

export function PhonesButton({ view }) {
  const { on, toggle, seated } = view.phones;
  const click = () => {
    if (!on) send(toggle);
    update({ phonesOpen: on ? !isOpen(view) : view.screen === "lobby" ? null : true });
  };
  return html`<button type="button" aria-pressed=${on ? "true" : undefined} onClick=${click}>
    Telefony${seated.length > 0 && `: ${seated.length}`}
  </button>`;
}

function Code({ rows }) {
  const dark = rows.flatMap((row, y) => [...row].map((bit, x) => (bit === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const size = rows.length + 2 * MARGIN;
  return html`<svg role="img" aria-label="Kod QR" viewBox=${`${-MARGIN} ${-MARGIN} ${size} ${size}`}>
    <path d=${dark.join("")} />
  </svg>`;
}

export function Phones({ view }) {
  const { phones } = view;
  if (!isOpen(view)) return null;
  return html`<section class="sheet phones" aria-label="Telefony">
    <header>
      <h2>Zeskanujcie kod</h2>
      <button type="button" class="icon" aria-label="Schowaj kod" onClick=${() => update({ phonesOpen: false })}>×</button>
    </header>
    ${phones.link
      ? html`<${Code} rows=${phones.code} /><small class="link">${phones.link}</small>`
      : html`<p class="refused">Laptop nie jest w żadnej sieci. Połączcie go z Wi-Fi albo z hotspotem telefonu.</p>`}
    <ul>
      ${phones.seated.map(({ player, note, remove }) => html`<li key=${player}>
        <span><b>${player}</b> <small>${note}</small></span><${Button} button=${remove} icon="×" />
      </li>`)}
    </ul>
    <details>
      <summary>Telefon się nie łączy?</summary>
      <p>Telefon i laptop muszą być w tym samym Wi-Fi, ale nie w sieci dla gości. Wyłączcie VPN. Jeśli zapora pyta
        ${" "}o Pythona, zezwólcie. W ostateczności włączcie hotspot w jednym telefonie i podłączcie do niego wszystko.</p>
      ${phones.addresses.buttons.length > 1 && html`<${Menu} items=${[phones.addresses]} />`}
    </details>
    <${Menu} items=${[phones.trust]} />
    <${Button} button=${phones.toggle} />
  </section>`;
}

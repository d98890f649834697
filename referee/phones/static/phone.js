// The phone's screen.

import { act, connect, listen, phone, press, update } from "./link.js";
import { beginReply, endReply, openMicrophone } from "./microphone.js";
import { render } from "./render.js";
import { html } from "./template.js";

const root = document.body.appendChild(document.createElement("main"));

function draw() {
  const { view, gone, problem, guide } = phone;
  const Screen = !view ? Waiting : !view.player ? Join : guide ? Guide : Seat;
  render(html`
    ${gone && html`<p class="alarm" role="alert">Szukam laptopa… Sprawdź Wi-Fi. Jeśli sędzia był wyłączany, zeskanuj nowy kod.</p>`}
    ${problem && !gone && html`<p class="alarm" role="alert" onClick=${() => update({ problem: "" })}>${problem}</p>`}
    <${Screen} view=${view} />`, root);
}

const Waiting = () => html`<h1>Łączę się z sędzią…</h1>`;

function Entry({ label, keyboard, action, take }) {
  const submit = async (event) => {
    event.preventDefault();
    const input = event.target.querySelector("input");
    if (input.value.trim() && (await take(input.value))) input.value = "";
  };
  return html`<form onSubmit=${submit}>
    <input aria-label=${label} inputmode=${keyboard} maxlength="40" autocomplete="off" />
    <button class="main">${action}</button>
  </form>`;
}

function Join({ view }) {
  // The stream is opened again, so that it carries the new cookie.
  const join = async (name) => (await act("join", { name })) && listen();
  return html`<h1>Kim jesteś?</h1>
    <div class="buttons names">${view.free.map((name) => html`<button key=${name} onClick=${() => join(name)}>${name}</button>`)}</div>
    ${view.mayTypeName
      ? html`<h2>${view.free.length ? "Albo wpisz imię" : "Wpisz imię"}</h2>
        <${Entry} label="Imię" keyboard="text" action="Gram!" take=${join} />`
      : html`<p class="hint">Nie ma cię tu? Poproś, żeby dopisali cię na laptopie.</p>`}`;
}

function Seat({ view }) {
  const { count, secondsLeft, microphone } = phone;
  const live = microphone && view.listens;
  return html`
    <header><b>${view.player}</b>${secondsLeft !== null && count === null && html`<span role="timer">${secondsLeft} s</span>`}</header>
    <section class="card"><h1>${view.heading}</h1>${view.letter && html`<b aria-label="Litera">${view.letter}</b>`}</section>
    <p class="status" role="status">${view.status}</p>
    ${view.buzzer !== null && html`<button class=${live ? "buzzer live" : "buzzer"} aria-label="Klepnij"
      disabled=${!view.buzzer} data-pressed=${phone.pressed} onPointerDown=${press} onClick=${press}>
      ${count !== null ? count || "Teraz!" : view.buzzer ? "Mam!" : "…"}
      ${live && html`<small>Trzymaj telefon przy ustach</small>`}
    </button>`}
    ${view.groups.map((group) => html`<${Group} key=${group.controls[0].key} group=${group} />`)}
    ${microphone && view.maySpeak && html`<button class="talk" onPointerDown=${beginReply} onPointerUp=${endReply}
      onPointerLeave=${endReply} onContextMenu=${(event) => event.preventDefault()}>
      ${phone.speaking ? "Mów…" : "Przytrzymaj i powiedz"}
    </button>`}
    <ul aria-label="Wynik">
      ${view.score.map((line) => html`<li class=${line.own && "own"}><span>${line.name}</span><b>${line.points}</b></li>`)}
    </ul>
    <p class="hint">${view.said}</p>
    ${view.sheet.length > 0 && html`<table aria-label="Zapis">
      ${view.sheet.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`)}
    </table>`}
    ${view.securePort && !microphone && html`<button class="quiet"
      onClick=${isSecureContext ? openMicrophone : () => update({ guide: true })}>Włącz mikrofon</button>`}`;
}

function Group({ group }) {
  const control = ({ key, label, look, entry }) => entry
    ? html`<${Entry} key=${key} label=${label} keyboard=${entry} action="OK" take=${(text) => act("use", { key, text })} />`
    : html`<button key=${key} class=${look} onClick=${() => act("use", { key })}>${label}</button>`;
  return html`<section>${group.title && html`<h2>${group.title}</h2>`}<div class="buttons">${group.controls.map(control)}</div></section>`;
}

function Guide({ view }) {
  return html`<h1>Mikrofon w telefonie</h1>
    <p>Z nim sędzia słyszy każdego osobno i rzadziej pyta. Słucha tylko od naciśnięcia do werdyktu i niczego nie zapisuje.</p>
    <p>Przeglądarka zaraz ostrzeże, że połączenie nie jest prywatne. To dlatego, że certyfikat wystawił wasz laptop, a nie firma z internetu.</p>
    <ol>
      <li><b>Android:</b> „Zaawansowane”, potem „Otwórz stronę”.</li>
      <li><b>iPhone:</b> „Pokaż szczegóły”, potem „odwiedź tę witrynę”.</li>
      <li>Naciśnij jeszcze raz „Włącz mikrofon” i zezwól na niego.</li>
    </ol>
    <a class="main" href=${`https://${location.hostname}:${view.securePort}${location.pathname}`}>Dalej</a>
    <button class="quiet" onClick=${() => update({ guide: false })}>Wystarczy mi przycisk</button>`;
}

draw();
connect(draw);

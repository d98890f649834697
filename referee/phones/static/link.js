// The phone's state, and its link to the laptop. The seat is a cookie, so a reload loses nothing.

const TICKS = 4;
const TICK_EVERY_MS = 4000;
const PATIENCE_MS = 3000;
// The laptop sends something every three seconds.
const DEAD_MS = 8000;
const RETRY_MS = 700;

export const phone = {
  view: null,
  gone: false,
  secondsLeft: null,
  count: null,
  problem: "",
  pressed: false,
  microphone: false,
  guide: false,
  speaking: false,
};

let redraw;
let events;
let watchdog;
let ticking = false;
let zeroAt = null;

const now = () => (performance.timeOrigin + performance.now()) / 1000;

export function update(changes) {
  if (Object.entries(changes).every(([name, value]) => phone[name] === value)) return;
  Object.assign(phone, changes);
  redraw();
}

// Resolves to the laptop's response, or to null if there was none.
export function post(path, body) {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const sent = body instanceof Int16Array ? body : JSON.stringify(body);
  return fetch(path, { method: "POST", body: sent, signal: giveUp.signal }).catch(() => null);
}

export async function act(path, body) {
  const response = await post(path, body);
  const problem = response?.ok ? "" : ((await response?.text()) ?? "Laptop nie odpowiada. Spróbuj jeszcze raz.");
  update({ problem });
  return !problem;
}

export async function press() {
  if (phone.pressed || !phone.view.buzzer) return;
  const time = now();
  update({ pressed: true });
  navigator.vibrate?.(40);
  await act("press", { time });
  setTimeout(() => update({ pressed: false }), 600);
}

// Each tick follows the last one's response at once, so that the laptop can time the round trip.
export async function tick() {
  if (ticking || !phone.view?.player) return;
  ticking = true;
  for (let count = 0; count < TICKS; count++) {
    if (!(await post("tick", { time: now(), first: !count, microphone: phone.microphone }))?.ok) break;
  }
  ticking = false;
}

export function listen() {
  events?.close();
  events = new EventSource("events");
  expect();
  events.addEventListener("view", ({ data }) => {
    const fresh = !phone.view?.player;
    update({ view: JSON.parse(data), gone: false });
    if (fresh) tick();
  });
  events.addEventListener("pulse", ({ data }) => {
    const { secondsLeft = null, zeroIn = null } = JSON.parse(data);
    zeroAt = zeroIn === null ? null : Math.min(zeroAt ?? Infinity, now() + zeroIn);
    update({ secondsLeft });
    expect();
  });
  events.onerror = () => {
    events.close();
    update({ gone: true });
    expect(RETRY_MS);
  };
}

// A locked screen or a lost network may leave the connection open, and silent.
function expect(within = DEAD_MS) {
  clearTimeout(watchdog);
  watchdog = setTimeout(listen, within);
}

export function connect(onChange) {
  redraw = onChange;
  listen();
  setInterval(tick, TICK_EVERY_MS);
  setInterval(() => update({ count: zeroAt && Math.min(5, Math.max(0, Math.ceil(zeroAt - now()))) }), 100);
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    listen();
    tick();
  });
}

// The page's state, and its link to the referee. The referee holds the game: a reload loses nothing.

const RETRY_MS = 1500;
const TICK_MS = 100;
// Long enough to read why the last letter ended.
const PAST_MS = 4000;

export const table = {
  view: null,
  gone: false,
  secondsLeft: null,
  // The countdown's number, or null when nobody counts.
  count: null,
  // What only this tab knows.
  dialog: null,
  pausedForDialog: false,
  typist: null,
  // The lobby's field, and the player whose name is being changed.
  name: "",
  renaming: null,
  // Tysiąc's numbers, before they are sent.
  draft: null,
  pastGone: false,
  // Null until the table opens or closes the phones' card itself.
  phonesOpen: null,
};

let socket;
let redraw;
let zeroAt = null;
let ticker;
let fading;

// Takes a control, or anything else with an intent and the number of the question that it answers.
export function send({ intent, question }) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ intent, question }));
}

export function update(changes) {
  if (Object.entries(changes).every(([name, value]) => table[name] === value)) return;
  Object.assign(table, changes);
  redraw();
}

export function connect(onChange) {
  redraw = onChange;
  socket = new WebSocket(`ws://${location.host}/link`);
  socket.onmessage = ({ data }) => {
    const { shown, pulse } = JSON.parse(data);
    if (pulse) return takePulse(pulse);
    const view = { ...shown.view, ...shown.view.tools, live: shown.live, captions: shown.captions, phones: shown.phones };
    if (JSON.stringify(view.captions) !== JSON.stringify(table.view?.captions)) {
      clearTimeout(fading);
      table.pastGone = false;
      fading = setTimeout(() => update({ pastGone: true }), PAST_MS);
    }
    update({ view, gone: false, ...(view.screen !== table.view?.screen && { dialog: null, draft: null, phonesOpen: table.phonesOpen && null }) });
  };
  socket.onclose = () => {
    countTo(null);
    update({ gone: true, dialog: null, pausedForDialog: false });
    setTimeout(() => connect(onChange), RETRY_MS);
  };
}

function takePulse({ level, secondsLeft, zeroIn }) {
  // The meter moves many times a second, so it bypasses drawing.
  document.querySelector(".meter")?.style.setProperty("--level", level);
  update({ secondsLeft });
  countTo(table.view?.live ? zeroIn : null);
}

// The page counts by its own clock, so that a late pulse does not make the numbers stutter.
function countTo(zeroIn) {
  clearInterval(ticker);
  if (zeroIn === null) {
    zeroAt = null;
    return update({ count: null });
  }
  zeroAt = Math.min(zeroAt ?? Infinity, performance.now() + zeroIn * 1000);
  const tick = () => update({ count: Math.min(5, Math.max(0, Math.ceil((zeroAt - performance.now()) / 1000))) });
  ticker = setInterval(tick, TICK_MS);
  tick();
}

// Nobody touches the laptop during a game, so its screen would go dark.

let lock = null;

export function keepAwake(wanted) {
  if (wanted && !document.hidden) {
    // A browser may refuse, on a low battery for one.
    lock ??= navigator.wakeLock?.request("screen").catch(() => null);
  } else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}

// Keys that work anywhere but in a text field or a menu.

import { repliesOf } from "./question.js";
import { send, table } from "./table.js";
import { buzz } from "./word-typing.js";

export function onKey(event) {
  const { view, gone, dialog } = table;
  if (!view || gone || dialog || event.repeat || event.altKey) return;
  if (event.target.closest("input, select")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  const act = actionFor(view, event);
  if (act) {
    event.preventDefault();
    act();
  }
}

function actionFor(view, event) {
  const key = event.key.toUpperCase();
  const press = (button) => button && (() => send(button));
  if (event.ctrlKey || event.metaKey) return key === "Z" && press(view.undo);
  if (key === "/") return () => document.querySelector(".voice input").focus();
  if (key === " ") {
    return !view.podium && !event.target.closest("button, a") && press(view.paused ? view.goOn : view.pause);
  }
  if (/^\d$/.test(key)) {
    // Where a number can be typed, a digit is the beginning of one and never a reply.
    const field = document.querySelector(".numbers .asked") ?? document.querySelector(".numbers input");
    if (field) return void field.focus();
    return view.question && press(repliesOf(view.question)[key - 1]);
  }
  const side = view.sides?.find((side) => side.key === key);
  return side && (() => buzz(view, side));
}

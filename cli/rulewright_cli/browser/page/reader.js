// Shows a card's text beside it: under the pointer or the keyboard, or after a tap or a long press.

import { $, capital, make, spoken } from "./dom.js";

const READABLE = "[data-card], [data-read]";
const LONG_PRESS_MS = 450;
const MARGIN = 8;

export function watchReading(texts) {
  const reader = $("reader");
  let pressed = null;
  const read = ({ target }) => {
    const found = target.closest?.(READABLE);
    const name = found && (found.dataset.card ?? found.dataset.read);
    const text = found && Object.hasOwn(texts(), name) && texts()[name];
    const state = found?.dataset.state;
    reader.hidden = !(text || state);
    if (reader.hidden) return;
    reader.replaceChildren(make("strong", {}, capital(spoken(name))), state ? ` (${state})` : "", make("p", {}, text));
    const box = found.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = reader;
    const above = box.top - height - 2 * MARGIN;
    reader.style.left = `${Math.max(MARGIN, Math.min(innerWidth - width - MARGIN, box.x + (box.width - width) / 2))}px`;
    reader.style.top = `${above > 0 ? above : box.bottom + MARGIN}px`;
  };
  document.addEventListener("pointerover", read);
  document.addEventListener("focusin", read);
  document.addEventListener("pointerdown", (event) => {
    pressed = event.pointerType === "touch" ? event.timeStamp : null;
    read(event);
  });
  // A long press is for reading, and must not play the card.
  document.addEventListener("click", (event) => {
    if (pressed !== null && event.timeStamp - pressed > LONG_PRESS_MS && !reader.hidden) event.stopPropagation();
    pressed = null;
  }, true);
}

export const stopReading = () => ($("reader").hidden = true);

// The board, cards and dice: putting the server's pictures up, and marking what can be clicked.

import { $, picture } from "./dom.js";
import { animate, snapshot } from "./motion.js";
import { clicksOf } from "./picking.js";

const PICKABLE = "[data-site], [data-card]";
const MOST_MARKED = 40; // beyond this nearly everything is a target, and marks only clutter
const LARGEST_SCALE = 2.2;
const shown = new Map();
let cursor = null; // the site or card that the keyboard is on

const idOf = ({ dataset }) => ("site" in dataset ? `site:${dataset.site}` : `card:${dataset.card}`);
export const pickables = () => [...$("felt").querySelectorAll(PICKABLE)];

export function watchFelt(pick, alias) {
  const felt = $("felt");
  const take = (target) => {
    const found = target.closest(PICKABLE);
    if (found) pick(alias(idOf(found)), found.matches(".held, .card"));
  };
  felt.onclick = ({ target }) => take(target);
  felt.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    take(event.target);
  };
  felt.addEventListener("focusin", ({ target }) => {
    if (!target.matches(PICKABLE)) return;
    cursor = idOf(target);
    for (const each of pickables()) each.tabIndex = each === target ? 0 : -1;
  });
  felt.onpointerover = ({ target }) => {
    const found = target.closest(PICKABLE);
    const meant = found && alias(idOf(found));
    for (const each of pickables()) each.classList.toggle("under", !!found && alias(idOf(each)) === meant);
  };
  felt.onpointerleave = () => pickables().forEach((each) => each.classList.remove("under"));
}

export function showFelt(frame, moving) {
  const felt = $("felt");
  const focused = felt.contains(document.activeElement);
  const before = snapshot(felt);
  put("board", frame.board ? [frame.board] : []);
  for (const id of ["theirs", "shared", "mine"]) {
    put(id, frame.things.filter(({ row }) => row === id).map((thing) => thing.picture));
  }
  felt.className = frame.board ? "" : "cloth";
  felt.hidden = !frame.board && !frame.things.length;

  for (const each of pickables()) each.setAttribute("role", "button");
  if (focused) pickables().find((each) => idOf(each) === cursor)?.focus({ preventScroll: true });
  if (moving) animate(felt, before);
}

function put(id, pictures) {
  if (shown.get(id) === pictures.join()) return;
  shown.set(id, pictures.join());
  $(id).replaceChildren(...pictures.map((markup) => {
    const drawn = picture(markup);
    const { width, height } = drawn.viewBox.baseVal;
    drawn.setAttribute("role", "group");
    drawn.style.setProperty("--shape", width / height);
    drawn.style.setProperty("--width", `${width}px`);
    drawn.style.setProperty("--largest", `${width * LARGEST_SCALE}px`);
    return drawn;
  }));
}

export function markFelt(picking) {
  const targets = picking.targets();
  const hinted = picking.hinted ? clicksOf(picking.hinted) : [];
  const all = pickables();
  // Of several copies of a card, it is the one in hand that is played.
  const inHand = new Set(all.filter((each) => each.closest("#mine")).map(idOf));
  for (const each of all) {
    const copy = inHand.has(idOf(each)) && !each.closest("#mine");
    each.classList.toggle("target", targets.has(idOf(each)) && !copy);
    each.classList.toggle("chosen", picking.chosen.includes(idOf(each)));
    each.classList.toggle("hinted", hinted.includes(idOf(each)));
  }
  $("felt").classList.toggle("crowded", targets.size > MOST_MARKED);
  $("felt").classList.toggle("aiming", picking.chosen.length > 0);
  const stop = all.find((each) => idOf(each) === cursor) ?? all.find((each) => targets.has(idOf(each))) ?? all[0];
  for (const each of all) each.tabIndex = each === stop ? 0 : -1;
}

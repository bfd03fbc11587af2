// The board, cards and dice: putting the server's pictures up, and marking what can be clicked.

import { $, picture } from "./dom.js";
import { animate, snapshot } from "./motion.js";
import { clicksOf } from "./picking.js";

const PICKABLE = "[data-site], [data-card], .live";
const SOMETIMES_PICKABLE = "[data-die], [data-place], [data-segment], [data-spare]";
const MOST_MARKED = 40; // beyond this nearly everything is a target, and marks only clutter
const LARGEST_SCALE = 2.2;
const SMALLEST_FIT = 0.55;
const BOARD_SHARE = 0.45;
const shown = new Map();
let cursor = null; // the site or card that the keyboard is on

/** A card goes by its pile as well as its name, since its copies may lie in several. */
function idOf({ dataset, ownerSVGElement }) {
  const { pile } = ownerSVGElement.dataset;
  if ("site" in dataset) return `site:${dataset.site}`;
  if ("segment" in dataset) return `segment:${dataset.segment}`;
  if ("spare" in dataset) return `spare:${dataset.spare}`;
  if ("die" in dataset) return `die:${dataset.die}`;
  return "card" in dataset ? `card@${pile}:${dataset.card}` : `back@${pile}:${dataset.place}`;
}

/** Which of the pictures with its id this is, and how many there are. */
function among(element, all) {
  const alike = "site" in element.dataset ? [element] : all.filter((each) => idOf(each) === idOf(element));
  return [alike.indexOf(element), alike.length];
}

export const pickables = () => [...$("felt").querySelectorAll(PICKABLE)];

export function watchFelt(pick, alias, point) {
  const felt = $("felt");
  const take = (target) => {
    const found = target.closest(PICKABLE);
    if (found) pick(alias(idOf(found)), found.matches(".held, .card"), ...among(found, pickables()));
  };
  felt.onclick = ({ target }) => take(target);
  felt.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    if (event.key === "Enter" && $("place") && event.target.matches(".chosen")) return $("place").click();
    event.preventDefault();
    take(event.target);
  };
  felt.addEventListener("focusin", ({ target }) => {
    if (!target.matches(PICKABLE)) return;
    cursor = idOf(target);
    point(alias(cursor));
    for (const each of pickables()) each.tabIndex = each === target ? 0 : -1;
  });
  felt.onpointerover = ({ target }) => {
    const found = target.closest(PICKABLE);
    const meant = found && alias(idOf(found));
    for (const each of pickables()) each.classList.toggle("under", !!found && alias(idOf(each)) === meant);
    point(meant);
  };
  felt.onpointerleave = () => {
    pickables().forEach((each) => each.classList.remove("under"));
    point(null);
  };
}

export function showFelt(frame, moving) {
  const felt = $("felt");
  const focused = felt.contains(document.activeElement);
  const before = snapshot(felt);
  put("board", frame.board ? [{ picture: frame.board }] : []);
  for (const id of ["theirs", "shared", "mine"]) {
    put(id, frame.things.filter(({ row }) => row === id));
  }
  felt.className = frame.board ? "" : "cloth";
  felt.classList.toggle("beside", !!frame.board && !!felt.querySelector(".tile, .shape, .spare"));
  felt.hidden = !frame.board && !frame.things.length;

  for (const each of pickables()) each.setAttribute("role", "button");
  if (focused) pickables().find((each) => idOf(each) === cursor)?.focus({ preventScroll: true });
  if (moving) animate(felt, before);
}

/** Shrinks the cards until the board has room, and the hand and the buttons are in sight. */
export function fitFelt() {
  const stage = $("stage");
  for (let fit = 1; fit >= SMALLEST_FIT; fit -= 0.05) {
    stage.style.setProperty("--fit", fit);
    const board = $("board").firstChild;
    const squeezed = board && $("board").clientHeight < Math.min(board.viewBox.baseVal.height, stage.clientHeight * BOARD_SHARE);
    if (!squeezed && stage.scrollHeight <= stage.clientHeight) return;
  }
}

function put(id, things) {
  if (shown.get(id) === JSON.stringify(things)) return;
  shown.set(id, JSON.stringify(things));
  $(id).replaceChildren(...things.map((thing) => {
    const drawn = picture(thing.picture);
    drawn.dataset.pile = thing.pile ?? "";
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
  for (const each of $("felt").querySelectorAll(SOMETIMES_PICKABLE)) {
    each.classList.remove("target", "chosen", "hinted");
    if (each.classList.toggle("live", targets.has(idOf(each)))) each.setAttribute("role", "button");
    else for (const name of ["role", "tabindex"]) each.removeAttribute(name);
  }
  const all = pickables();
  for (const each of all) {
    each.classList.toggle("target", targets.has(idOf(each)));
    each.classList.toggle("chosen", picking.isChosen(idOf(each), ...among(each, all)));
    each.classList.toggle("hinted", hinted.includes(idOf(each)));
  }
  const marked = all.filter((each) => each.matches(".site.target:not(.vertex)"));
  $("felt").classList.toggle("crowded", marked.length > MOST_MARKED);
  $("felt").classList.toggle("aiming", picking.chosen.length > 0);
  const stop = all.find((each) => idOf(each) === cursor) ?? all.find((each) => targets.has(idOf(each))) ?? all[0];
  for (const each of all) each.tabIndex = each === stop ? 0 : -1;
}

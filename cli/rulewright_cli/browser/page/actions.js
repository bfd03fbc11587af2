// Buttons, for the moves that are not made by clicking the board or a card.

import { $, capital, make, spoken } from "./dom.js";

const MOST_IN_A_ROW = 12;
const MOST_BUTTONS = 150;
export const ARROWS = { left: "←", up: "↑", down: "↓", right: "→" };

function grouped(items, key) {
  const groups = new Map();
  for (const item of items) groups.set(key(item), [...(groups.get(key(item)) ?? []), item]);
  return [...groups];
}

export function showActions(picking, texts, { play, cancel, turn, point }) {
  const { chosen } = picking;
  const ready = picking.ready().filter((move) => !move.placed);
  const button = (move, words) => {
    const made = make("button.move", { title: move.text, onclick: () => play(move.text) }, words);
    made.dataset.move = move.text;
    if (chosen.length) {
      made.onpointerenter = made.onfocus = () => point(move);
      made.onpointerleave = made.onblur = () => point(null);
    }
    const readable = move.arguments.findLast((name) => Object.hasOwn(texts, name));
    if (readable) Object.assign(made, { title: "" }).dataset.read = readable;
    made.classList.toggle("primary", picking.moves.length === 1);
    made.classList.toggle("hinted", move === picking.hinted);
    return made;
  };
  // After a click, what is left to say is the part that differs: "queen", not "e7e8q".
  const label = (move) => {
    const differing = move.arguments.filter((value, at) => ready.some((other) => other.arguments[at] !== value));
    const brief = chosen.length && !move.lands && ready.every((other) => other.name === move.name) && differing.length;
    const words = brief ? differing.join(" ") : move.text;
    return Object.hasOwn(ARROWS, words) ? `${ARROWS[words]} ${words}` : words;
  };

  const parts = grouped(ready, (move) => move.name).flatMap(([name, moves]) => {
    if (moves.length > MOST_BUTTONS) return [menu(name, moves, play)];
    if (moves.length <= MOST_IN_A_ROW || moves[0].arguments.length < 2) {
      return moves.map((move) => button(move, label(move)));
    }
    const differs = (value, at) => moves.some((other) => other.arguments[at] !== value);
    const at = chosen.length ? Math.min(moves[0].arguments.findIndex(differs), moves[0].arguments.length - 2) : 0;
    const rows = grouped(moves, (move) => move.arguments[at]).map(([first, row]) =>
      make("div.row", {}, make("span", {}, `${spoken(name)} ${first}`),
        row.map((move) => button(move, move.arguments.slice(at + 1).join(" ")))));
    return [make("div.matrix", {}, rows)];
  });
  const [posed, poses] = [picking.posed(), picking.poses()];
  if (posed) {
    const which = `Turn (${poses.indexOf(posed) + 1} of ${poses.length})`;
    if (poses.length > 1) parts.push(make("button", { id: "turn", title: "R, or click it again", onclick: turn }, which));
    parts.push(make("button.primary", { id: "place", onclick: () => play(posed.text) }, `Place: ${posed.text}`));
  }
  if (chosen.length || picking.spare) {
    const stuck = !picking.after(chosen).length;
    if (stuck) parts.push(make("span.note", {}, "No move starts here. Click a target to see why."));
    parts.push(make("button.quiet", { onclick: cancel }, "Cancel"));
  }

  const focused = $("actions").contains(document.activeElement) && document.activeElement;
  $("actions").replaceChildren(...parts);
  const buttons = [...$("actions").querySelectorAll("button.move")];
  const again = buttons.find((made) => made.dataset.move === focused?.dataset?.move);
  if (focused) (again ?? (focused.id && $(focused.id) || buttons[0]))?.focus({ preventScroll: true });
}

function menu(name, moves, play) {
  const list = make("select", { ariaLabel: name }, moves.map((move) => new Option(move.text)));
  return make("div.row", {}, list, make("button", { onclick: () => play(list.value) }, capital(spoken(name))));
}

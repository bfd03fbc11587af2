// The keyboard: arrows make moves named for directions, or else walk from site to site.

import { $ } from "./dom.js";
import { pickables } from "./felt.js";

const DIRECTIONS = {
  ArrowLeft: [-1, 0, "left", "west"],
  ArrowRight: [1, 0, "right", "east"],
  ArrowUp: [0, -1, "up", "north"],
  ArrowDown: [0, 1, "down", "south"],
};
const STEPS = { "[": "back", "]": "forward", Home: "first", End: "latest" };
const NAMES = Object.values(DIRECTIONS).flatMap(([, , ...names]) => names);

export function listenToKeys({ steps, play, cancel, confirm, turn, moves }) {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || $("dialog").open) return;
    if (target.matches("input, select")) return key === "Escape" && target.blur();
    if (key in DIRECTIONS && !target.closest(".scroll")) {
      const [x, y, ...names] = DIRECTIONS[key];
      const walking = moves().some((move) => NAMES.includes(move.text));
      const known = moves().find((move) => names.includes(move.text))?.text;
      if (walking) play(known ?? names[0]);
      else moveCursor(x, y);
    } else if (key in STEPS) steps[STEPS[key]]();
    else if (key === "Escape") cancel();
    else if (key === "r") turn();
    else if (key === "/") $("typed").focus();
    else if (key === "Enter" && moves().length === 1 && target === document.body) play(moves()[0].text);
    else if (!(key === "Enter" && target === document.body && confirm())) return;
    event.preventDefault();
  });
}

function moveCursor(x, y) {
  const all = pickables();
  const from = all.find((each) => each === document.activeElement);
  if (!from) return all.find((each) => each.tabIndex === 0)?.focus();
  const middle = (each) => {
    const box = each.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const [fromX, fromY] = middle(from);
  const ahead = all.filter((each) => !each.matches(".block:not(.target)")).map((each) => {
    const [dx, dy] = [middle(each)[0] - fromX, middle(each)[1] - fromY];
    const along = dx * x + dy * y;
    return { each, along, cost: along + 2.5 * Math.abs(dx * y - dy * x) };
  });
  ahead.filter(({ along }) => along > 3).sort((a, b) => a.cost - b.cost)[0]?.each.focus();
}

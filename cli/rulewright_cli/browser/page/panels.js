// What stands beside the board: the players and their clocks, the move list and the rulebook.

import { $, capital, make, reveal, sentence, spoken, swatch } from "./dom.js";

const GROUPS = { constitutive: "The game", operational: "In play", implicit: "Conduct" };
const LAST_SECONDS = 10;
const LATEST_LINES = 12;
let ticking, rulesShown;

export function showSeats(frame) {
  const tabled = frame.sheets.flatMap((sheet) => sheet.facts);
  const players = frame.seats.map((seat) => seat.name);
  const worded = (value) => {
    const names = value.split(", ");
    const all = names.every((name) => players.includes(name));
    return all ? names.map((name) => capital(spoken(name))).join(", ") : value;
  };
  const facts = (all) => {
    const pairs = all.filter(([name]) => !tabled.includes(name));
    return pairs.length > 0 && make("dl", {}, pairs.map(([name, value]) =>
      make("div", {}, make("dt", {}, spoken(name)), make("dd", {}, worded(value)))));
  };
  const clocks = [];
  const cards = frame.seats.map((seat) => {
    const here = frame.seated.includes(seat.name);
    const who = seat.agent === "human" ? (here ? "you" : "") : seat.agent.replace(":", ", ");
    const clock = seat.clock !== null && make("span.clock", { role: "timer" });
    if (clock) clocks.push([clock, performance.now() + seat.clock * 1000]);
    const card = make("div.seat", {},
      make("div.line", {},
        swatch(seat.colour),
        make("strong", {}, capital(spoken(seat.name))),
        make("small", {}, seat.winner ? "wins" : who),
        clock,
        seat.score !== null && make("span.score", {}, seat.score.toLocaleString("en"))),
      facts(seat.facts));
    card.classList.toggle("acting", seat.to_move);
    card.classList.toggle("waiting", seat.to_move && !here && frame.ply === frame.plies);
    card.classList.toggle("winner", seat.winner);
    return card;
  });
  if (facts(frame.facts)) cards.push(make("div.seat.common", {}, facts(frame.facts)));
  $("seats").replaceChildren(...cards);

  const tick = () => clocks.forEach(([clock, due]) => {
    const left = Math.max(0, Math.ceil((due - performance.now()) / 1000));
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    clock.classList.toggle("late", left <= LAST_SECONDS);
  });
  clearInterval(ticking);
  tick();
  if (clocks.length) ticking = setInterval(tick, 250);
}

/** What the others have done since the viewer last had a go, and all that followed. */
function since({ told, ply, viewer, curtain }) {
  const [lines, player] = [told.filter((line) => line.ply <= ply), viewer ?? curtain];
  const theirs = lines.findLastIndex(({ kind, by }) => kind === "move" && by !== player && by !== "chance");
  const mine = lines.slice(0, theirs).findLastIndex(({ kind, by }) => kind === "move" && by === player);
  return player && theirs >= 0 ? lines.slice(lines.findIndex(({ kind }, at) => at > mine && kind === "move")) : [];
}

export function showTold(frame, stepTo) {
  const colours = new Map(frame.seats.map((seat) => [seat.name, seat.colour]));
  const fresh = since(frame);
  const lately = fresh.length ? fresh : frame.told.filter(({ ply }) => ply <= frame.ply).slice(-LATEST_LINES);
  $("lately").replaceChildren(make("small", {}, fresh.length ? "Since your last turn" : "Lately"),
    make("span", {}, lately.map(({ text, by, kind }) => make(`span.${kind}`, {}, colours.has(by) && swatch(colours.get(by)), text))));
  const lines = frame.told.map((told) => {
    const move = told.kind === "move";
    const line = make(`li.${told.kind}`, { onclick: () => stepTo(told.ply), title: told.rule ? `Rule ${told.rule}` : "" },
      make("span.number", {}, move && `${told.ply}`),
      colours.has(told.by) && move ? swatch(colours.get(told.by)) : make("span"),
      make("span", {}, told.text));
    line.classList.toggle("current", told.ply === frame.ply);
    line.classList.toggle("fresh", fresh.includes(told));
    line.classList.toggle("later", told.ply > frame.ply);
    return line;
  });
  $("told").replaceChildren(...lines);
  const current = lines.findLast((line) => !line.matches(".later"));
  if (current) reveal($("told"), current);
}

export function showRules({ about, rules }) {
  const content = JSON.stringify([about, rules]);
  if (content === rulesShown) return;
  rulesShown = content;
  const parts = rules.flatMap((rule, index) => {
    const entry = make("div.rule", {},
      make("h4", {}, rule.name, !rule.enforced && make("small", {}, "on your honour")),
      make("p", {}, sentence(rule.text)));
    entry.dataset.rule = rule.name;
    const opens = rule.group !== rules[index - 1]?.group;
    return opens ? [make("h3", {}, GROUPS[rule.group] ?? rule.group), entry] : [entry];
  });
  $("rules").replaceChildren(make("p.about", {}, about), ...parts);
}

/** Lights the named rules as `fired` or `cited`, and puts out the rest. */
export function lightRules(names, kind) {
  const entries = [...$("rules").querySelectorAll(".rule")];
  for (const entry of entries) {
    if (kind === "fired") entry.classList.remove("cited");
    entry.classList.toggle(kind, names.includes(entry.dataset.rule));
  }
  const last = entries.find((entry) => entry.dataset.rule === names.findLast(Boolean));
  // Someone who is reading the rules should not have them scrolled away.
  if (last && (kind === "cited" || !$("rules").matches(":hover"))) reveal($("rules"), last, "smooth");
}

/** A passing word to this player, which floats over the table. */
export function tell(words, kind = "") {
  $("message").replaceChildren(...sentence(words));
  $("message").className = words ? `said ${kind}` : "";
}

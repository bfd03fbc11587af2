// What is being asked, of whom and by which rule; and the chips of a selection.

import { $, capital, make, spoken } from "./dom.js";

export function showQuestion({ question, prompt, rules }) {
  const rule = question && rules.find(({ name }) => name === question.rule);
  const parts = rule ? [make("strong", {}, capital(spoken(rule.name))), rule.text && `: ${rule.text}`] : [prompt];
  $("asked").replaceChildren(...parts.filter(Boolean));
}

export function showChips(gathering, texts, changed, play) {
  const { options, picked, least, most, ordered } = gathering.question;
  const button = (kind, key, words, act, more = {}) => {
    const made = make(`button.${kind}`, { onclick: () => (act(), changed()), ...more }, words);
    made.dataset.key = key;
    return made;
  };
  const chips = [...new Set(options)].map((name) => {
    const [count, copies] = [gathering.count(name), gathering.copies(name)];
    const words = [spoken(name), copies > 1 && make("small", {}, ` (${count} of ${copies})`)];
    const chip = button("pick", `pick ${name}`, words, () => gathering.cycle(name), {
      ariaPressed: `${count > 0}`,
      disabled: !count && !gathering.hasRoom(name),
    });
    if (texts[name]) chip.dataset.read = name;
    const fewer = { ariaLabel: `One less ${name}`, disabled: !count };
    return make("span.picks", {}, chip, copies > 2 && button("less", `less ${name}`, "−", () => gathering.remove(name), fewer));
  });
  const chosen = [...picked, ...gathering.picked].map(spoken);
  const listed = ordered ? chosen.map((name, at) => `${at + 1}. ${name}`).join("  ") : chosen.join(", ");
  const wanted = `Choose ${least === most ? most : `${least} to ${most}`}${ordered && most > 1 ? ", in order" : ""}.`;
  const takeAll = () => options.forEach((name) => gathering.add(name));
  const closing = make("div.closing", {},
    make("span.note", { id: "so-far" }, listed ? `${wanted} Chosen: ${listed}` : wanted),
    options.length > 1 && picked.length + options.length <= most && button("quiet", "all", "All", takeAll),
    button("quiet", "clear", "Clear", () => gathering.clear(), { disabled: !gathering.picked.length }),
    button("primary", "confirm", chosen.length ? `Confirm ${chosen.length}` : "Choose none", () => play(gathering.whole()), {
      id: "confirm",
      disabled: !gathering.complete,
    }));

  const key = $("actions").contains(document.activeElement) && document.activeElement.dataset.key;
  $("actions").replaceChildren(...chips, closing);
  [...$("actions").querySelectorAll("button")].find((made) => made.dataset.key === key)?.focus({ preventScroll: true });
}

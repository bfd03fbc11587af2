// Makes a change visible, by comparing the new picture with the old. It knows nothing of moves:
// a piece that has gone from one site and one like it that has come to another are taken as one.

const SLIDE = { duration: 260, easing: "cubic-bezier(.3, .7, .3, 1)" };
const MOST_SLIDES = 12;

function describe(element) {
  const box = element.getBoundingClientRect();
  const { at, key, kind, card } = element.dataset;
  const middle = { x: box.x + box.width / 2 + scrollX, y: box.y + box.height / 2 + scrollY };
  const place = at ?? element.ownerSVGElement.querySelector(".caption").textContent;
  const name = card ? `card ${card}` : key ? `token ${key}` : `piece ${kind}`;
  return { element, ...middle, place, name, look: element.innerHTML };
}

export function snapshot(felt) {
  const dice = [...felt.querySelectorAll(".die")].map((die) => die.textContent).join();
  return { dice, things: [...felt.querySelectorAll(".piece, .card")].map(describe) };
}

export function animate(felt, before) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const now = snapshot(felt);
  const gone = new Set(before.things);
  const claim = (test) => {
    const found = [...gone].find(test);
    gone.delete(found);
    return found;
  };
  const come = now.things.filter((thing) => {
    const old = claim(({ name, place }) => name === thing.name && place === thing.place);
    if (old && old.look !== thing.look) play(thing, { transform: ["scale(1.25)", "none"] });
    return !old;
  });
  for (const thing of come) {
    const origin = come.length <= MOST_SLIDES && claim(({ name }) => name === thing.name);
    if (origin) slide(thing, origin);
    else if (claim(({ place }) => place === thing.place)) play(thing, { transform: ["scaleX(0)", "none"] }, 380);
    else play(thing, { transform: ["scale(1.5)", "none"], opacity: [0, 1] });
  }
  if (now.dice !== before.dice) {
    for (const element of felt.querySelectorAll(".die")) {
      play({ element }, { transform: ["rotate(-200deg) scale(.5)", "none"] }, 380);
    }
  }
}

function slide(thing, origin) {
  const scale = thing.element.ownerSVGElement.getScreenCTM().a;
  const [x, y] = [(origin.x - thing.x) / scale, (origin.y - thing.y) / scale];
  play(thing, { transform: [`translate(${x}px, ${y}px)`, "none"] }, Math.min(520, 170 + Math.hypot(x, y)));
}

const play = ({ element }, frames, duration = SLIDE.duration) => element.animate(frames, { ...SLIDE, duration });

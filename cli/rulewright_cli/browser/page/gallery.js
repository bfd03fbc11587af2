// The first page: the games on offer, those to carry on with, and opening a saved one.

import { ask, recent } from "./api.js";
import { $, dialog, explained, make, picture } from "./dom.js";
import { setUp } from "./setup.js";

export async function showGallery() {
  const { games, featured, choice } = await ask("games");
  const open = (game) => setUp(game, game.key === featured ? choice : {});
  const frames = new Map(games.map((game) => [game.key, make("span.thumb")]));
  $("games").replaceChildren(...games.map((game) => {
    const tile = make("button.tile", { onclick: () => open(game) },
      frames.get(game.key),
      game.file && make("span.ribbon", {}, game.file),
      make("strong", {}, game.title),
      make("span.about", {}, game.about));
    tile.dataset.game = game.key;
    return tile;
  }));
  showRecent();
  $("open-saved").onclick = () => $("saved-file").click();
  $("saved-file").onchange = openSaved;
  $("gallery").hidden = false;
  if (featured && !location.hash) await open(games.find((game) => game.key === featured));

  // One at a time, so that a click is never kept waiting behind the pictures.
  for (const [key, frame] of frames) {
    const drawn = await ask(`games/${key}/picture`).catch(() => null);
    if (drawn) frame.append(picture(drawn.picture));
  }
}

function showRecent() {
  const games = recent().filter((game) => game.title);
  $("recent").hidden = !games.length;
  $("recent-games").replaceChildren(...games.map((game) =>
    make("a.chip", { href: `/table/${game.token}` },
      make("strong", {}, game.title), make("small", {}, game.status))));
}

async function openSaved({ target }) {
  const [file] = target.files;
  if (!file) return;
  try {
    const { token } = await ask("saved", file);
    location.assign(`/table/${token}`);
  } catch (failure) {
    dialog(`${file.name} did not open`, ...explained(failure));
  }
  target.value = "";
}

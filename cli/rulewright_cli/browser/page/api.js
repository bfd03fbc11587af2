// Talking to the server, and the list of games that this browser has sat at.

/** A refusal carries the server's fields: `status`, and perhaps `rule`, `faults` or `stale`. */
export async function ask(path, body, signal) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  let response, answer;
  try {
    response = await fetch(`/api/${path}`, { method: body ? "POST" : "GET", body: sent, signal });
    answer = await response.json();
  } catch {
    const message = response ? "The server went wrong." : "The server is not answering.";
    throw Object.assign(new Error(message), { status: response?.status ?? 0 });
  }
  if (!response.ok) throw Object.assign(new Error(), answer, { status: response.status });
  return answer;
}

// A server that others can reach lists no games, since their links are secrets. So each browser
// keeps a list of its own, from which only finished games are dropped.
const MOST_FINISHED = 8;

export function recent() {
  try {
    return JSON.parse(localStorage.getItem("recent")) ?? [];
  } catch {
    return [];
  }
}

export function remember(token, details) {
  const games = recent();
  const known = games.find((game) => game.token === token);
  const others = games.filter((game) => game !== known);
  const kept = details ? [{ ...known, ...details, token }, ...others] : others;
  const finished = kept.filter((game) => game.over).slice(0, MOST_FINISHED);
  try {
    localStorage.setItem("recent", JSON.stringify([...kept.filter((game) => !game.over), ...finished]));
  } catch {
    // Storage is off; the link in the address bar still leads back.
  }
}

/** Asks again for as long as the server is still at work on a long game. */
export async function persist(path, body) {
  for (;;) {
    try {
      return await ask(path, body);
    } catch (failure) {
      if (failure.status !== 503) throw failure;
    }
  }
}

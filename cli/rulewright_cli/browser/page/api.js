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

// The server never lists games, since their links are secrets: each browser keeps its own.
const MOST_RECENT = 8;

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
  try {
    localStorage.setItem("recent", JSON.stringify(kept.slice(0, MOST_RECENT)));
  } catch {
    // Storage is off; the link in the address bar still leads back.
  }
}

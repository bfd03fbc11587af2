// Turns a run of clicks on sites and cards into one of the legal moves.

const begins = (whole, start) => start.every((id, index) => whole[index] === id);

/** The clicks that make a move: those that name it, then perhaps the site where it lands. */
export const clicksOf = (move) => (move.lands ? [...move.clicks, move.lands] : move.clicks);

export class Picking {
  /** The answers to a `question` are all buttons too. */
  constructor(moves, question) {
    this.moves = moves;
    this.asked = !!question;
    this.chosen = [];
    this.hinted = null;
  }

  clear() {
    this.chosen = [];
  }

  after(chosen) {
    return this.moves.filter((move) => begins(clicksOf(move), chosen));
  }

  /** What may be clicked next. */
  targets() {
    return new Set(this.after(this.chosen).map((move) => clicksOf(move)[this.chosen.length]));
  }

  /** The moves that need no more clicks, and so are offered as buttons. */
  ready() {
    return this.after(this.chosen).filter((move) => this.asked || move.clicks.length <= this.chosen.length);
  }

  isChosen(id) {
    return this.chosen.includes(id);
  }

  /** Takes a click. Returns the `move` that it completes, or the clicks that were `refused`. */
  pick(id, occupied) {
    const longer = [...this.chosen, id];
    if (this.after(longer).length) return this.choose(longer);
    if (this.chosen.includes(id)) {
      this.chosen = this.chosen.slice(0, this.chosen.indexOf(id));
      return {};
    }
    if (this.after([id]).length) return this.choose([id]);
    // A piece with no move can still be picked up, so that its target can be given a reason.
    const lifted = !this.chosen.length && occupied && this.moves.some((move) => move.clicks.length > 1);
    this.chosen = lifted ? [id] : [];
    return lifted ? {} : { refused: longer };
  }

  choose(chosen) {
    const [move, ...others] = this.after(chosen);
    const complete = !others.length && clicksOf(move).length <= chosen.length;
    this.chosen = complete ? [] : chosen;
    return complete ? { move } : {};
  }
}

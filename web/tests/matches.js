// Match files with one known mistake each.

const game = (left, right, position, turn) =>
  `0 point match\nGame 1\n${left} : 0  ${right} : 0\n; Set Pos=${position}/0\n1) ${turn}`;

/** The first player wins with 19 rolls of 36, so the pass costs 1 - 2 × 2/36. */
export const wrongPass = (doubler, passer) =>
  game(doubler, passer, "--A--A------------------a-", "Doubles => 2  Drops");

/** He could have taken a man off. He should also have doubled first. */
export const wrongPlay = (player, other) =>
  game(player, other, "-A---AA-----------------c-", "61: 6/5 5/0");

export async function add(tab, files) {
  await tab.upload("Add match files", files);
  await tab.until(() => window.talk.some(({ ask }) => ask === "add"));
  await tab.settled();
}

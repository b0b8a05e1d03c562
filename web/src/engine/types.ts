// Written from web/engine by `WRITE_TYPES=1 cargo test -p pipple-web`.

export type Advice = { name: string, says: string, };

export type Analysis = { "kind": "race", id: string, race: Race, afters: Array<Array<number>>, sections: Array<Section>, } | { "kind": "count", id: string, count: Count, };

export type BothPrices = { price: number | null, take_point: number | null, opponent_price: number | null, opponent_take_point: number | null, };

export type Chances = { win: number, gammon: number, backgammon: number, lose_gammon: number, lose_backgammon: number, };

export type Column = { heading: string, is_text: boolean, };

export type Count = { roller_pips: number, opponent_pips: number, lead: number, reference: number, advice: string | null, steps: Array<CountStep>, sums: Array<string>, conclusion: string, };

export type CountStep = { title: string, sentence: string, remaining: string, taken: boolean, changed: boolean, cancelled: Stacks, roller: Array<Stack>, opponent: Array<Stack>, };

export type Decision = { method: string, margin: number, };

export type Draft = {
/**
 * The roller's, then his opponent's.
 */
men: [Array<number>, Array<number>], dice: string | null, game: GameDraft,
/**
 * What had to be assumed in reading it.
 */
notes: Array<string>, };

export type Drill = "lead" | "epc" | "cube";

export type Findings = { mistakes: Array<Mistake>, csv: string, players: { [key in string]: PlayerTotals },
/**
 * The words for each category.
 */
kinds: { [key in string]: string }, scope: string, caution: string | null, left_out: Array<Notice>, notes: Array<Notice>, };

/**
 * The score and the cube. The points needed are text, since they are as typed.
 */
export type GameDraft = {
/**
 * The ID that they came from, until a control changes them. It can say more than they do.
 */
id: string | null, away: [string, string] | null, post_crawford: boolean, cube: number,
/**
 * 0 for the roller and 1 for his opponent.
 */
owner: 0 | 1 | null, jacoby: boolean, beavers: boolean, };

export type Gammons = { prices: BothPrices, sections: Array<Section>, table: Array<Array<Prices | null>>, };

export type Grade = { is_right: boolean,
/**
 * In pips, where the answer is a count.
 */
error: number | null,
/**
 * Winning chances for a count, and equity for the cube.
 */
cost: number, answer: Analysis, };

export type Guess = { "drill": "lead", pips: number, } | { "drill": "epc", pips: number, } | { "drill": "cube", doubles: boolean, takes: boolean, };

export type Mistake = { draft: Draft, file: string, game: number, move: number, player: string, category: string, loss: number, xgid: string, situation: string, sentence: string, equities: string | null, rules: Array<Advice>, };

export type Notice = { text: string, };

export type Part = { "kind": "text", text: string, } | { "kind": "formula", text: string, } | { "kind": "list", items: Array<string>, } | { "kind": "table", caption: string, columns: Array<Column>, rows: Array<Array<string>>, };

export type Play = { play: string, pipples: number, win: number | null, value: number | null, cost: number | null, chances: Chances | null, steps: Array<[number, number]>, };

export type PlayerTotals = { by_kind: { [key in string]: Totals }, decisions: number, errors: number, loss: number, };

export type Prices = { price: number, live_price: number, take_point: number | null, live_take_point: number | null, };

export type Problem = { id: string, draft: Draft, };

export type Race = { verdict: string, roller: Side, opponent: Side | null, chances: Chances | null, decision: Decision | null, xgid: string, gnubg_id: string, dice: string | null, plays: Array<Play>, };

/**
 * The answer to the request of the same name.
 */
export type Reply = { "ask": "read", "answer": Draft } | { "ask": "position", "answer": Analysis } | { "ask": "swap", "answer": Draft } | { "ask": "gammons", "answer": Gammons } | { "ask": "deal", "answer": Problem } | { "ask": "grade", "answer": Grade } | { "ask": "clear", "answer": null } | { "ask": "add", "answer": null } | { "ask": "start", "answer": null } | { "ask": "advance", "answer": { done: number, all: number, } } | { "ask": "finish", "answer": Findings } | { "ask": "error", "answer": string };

export type Request = { "ask": "read", text: string, } | { "ask": "position", draft: Draft, } | { "ask": "swap", draft: Draft, } | { "ask": "gammons", game: GameDraft, length: number, } | { "ask": "deal", drill: Drill, seed: number, id: string | null, } | { "ask": "grade", id: string, guess: Guess, } | { "ask": "clear" } | { "ask": "add", name: string, } | { "ask": "start" } | { "ask": "advance" } | { "ask": "finish" };

export type Section = {
/**
 * Empty if the page has no need to find it.
 */
key: string, heading: string | null, parts: Array<Part>, };

export type Side = { pips: number, epc: number, wastage: number, distribution: Array<number>, exact: boolean, };

export type Stack = { point: number, men: number, };

export type Stacks = { roller: Array<Stack>, opponent: Array<Stack>, };

export type Totals = { decisions: number, errors: number, loss: number, };

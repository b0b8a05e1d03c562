// Written from web/engine by `WRITE_TYPES=1 cargo test -p pipple-web`.

export type Advice = { name: string, says: string, };

export type Analysis = { "kind": "race", id: string, race: Race, game: GameDraft, moves: Array<Move>, sections: Array<Section>, } | { "kind": "count", id: string, count: Count, };

export type BothPrices = { price: number | null, take_point: number | null, opponent_price: number | null, opponent_take_point: number | null, };

export type Chances = { win: number, gammon: number, backgammon: number, lose_gammon: number, lose_backgammon: number, };

export type Column = { heading: string, is_text: boolean, };

export type Count = { roller_pips: number, opponent_pips: number, lead: number, reference: number, advice: string | null, steps: Array<CountStep>, sums: Array<string>, conclusion: string, totals: OwnTotal, };

export type CountStep = { title: string, sentence: string, remaining: string, taken: boolean, changed: boolean, cancelled: Stacks, roller: Array<Stack>, opponent: Array<Stack>, };

export type Decision = { method: string, margin: number, };

export type Draft = {
/**
 * The roller's, then his opponent's.
 */
men: [Array<number>, Array<number>], dice: string | null, game: GameDraft,
/**
 * Whether the men only stand for two pip counts.
 */
typical: boolean,
/**
 * What else had to be assumed in reading it.
 */
notes: Array<string>, };

export type Drill = "lead" | "epc" | "cube" | "play" | "gammon";

export type Fault = {
/**
 * The place of its term, or none for the filter.
 */
term: number | null, message: string, };

export type Findings = { everyone: Array<string>,
/**
 * The names that these findings are narrowed to.
 */
chosen: Array<string>, mistakes: Array<Mistake>, csv: string, players: { [key in string]: PlayerTotals },
/**
 * The words for each category.
 */
kinds: { [key in string]: string }, themes: Array<Theme>, scope: string, caution: string | null, left_out: Array<Notice>, notes: Array<Notice>, };

export type Fitted = { toml: string, headline: string, worst: Array<Worst>, sections: Array<Section>, coefficients: { [key in string]: number }, idea: Idea | null, };

export type Fitting = {
/**
 * The mistakes that belong to a field. With any there is no fit.
 */
faults: Array<Fault>, fit: Fitted | null, };

export type Found = { study: StudyDraft, sections: Array<Section>, };

/**
 * The score and the cube. The points needed are text, since they are as typed.
 */
export type GameDraft = {
/**
 * The ID that they came from, if any, until a control changes them. It can say more than they do.
 */
id: string | null, away: [string, string] | null, post_crawford: boolean, cube: number,
/**
 * 0 for the roller and 1 for his opponent.
 */
owner: 0 | 1 | null, jacoby: boolean, beavers: boolean, };

export type Gammons = { prices: BothPrices, sections: Array<Section>, table: Array<Array<Prices | null>>, };

export type Grade = { is_right: boolean,
/**
 * Where the answer is a number.
 */
error: number | null,
/**
 * Winning chances for a count, and equity for a cube or a play.
 */
cost: number, answer: Analysis, working: Array<Section>, };

export type Guess = { "drill": "lead", value: number, } | { "drill": "epc", value: number, } | { "drill": "gammon", value: number, } | { "drill": "cube", doubles: boolean, takes: boolean, } | { "drill": "play", play: string, };

export type Idea = { each: { [key in string]: Verdict }, };

/**
 * What the Lab's fields may hold.
 */
export type Language = { reference: Array<Section>, targets: Array<TargetChoice>,
/**
 * Each key with its title.
 */
phases: Array<[string, string]>, };

export type Mistake = { draft: Draft,
/**
 * The play that was made.
 */
play: Move | null, file: string, game: number, move: number, player: string, kind: string, made: string, category: string, loss: number, xgid: string, situation: string, sentence: string, equities: string | null, why: string | null, xg_sentence: string | null, rules: Array<Advice>, };

export type Move = { play: string,
/**
 * From where to where, die by die.
 */
steps: Array<[number, number]>,
/**
 * White's men.
 */
after: Array<number>, };

export type Notice = { text: string, };

export type OwnTotal = { reference: number, lines: Array<string>, left: Array<Stack>, cancelled: Array<Stack>, };

export type Part = { "kind": "text", text: string, } | { "kind": "formula", text: string, } | { "kind": "list", items: Array<string>, } | { "kind": "figure", name: string, title: string, caption: string, svg: string, } | { "kind": "table", caption: string, columns: Array<Column>, rows: Array<Array<string>>, };

export type Play = { play: string, pipples: number, win: number | null, value: number | null, cost: number | null, chances: Chances | null, };

export type PlayerTotals = {
/**
 * In thousandths of a point for each decision that counts.
 */
error_rate: number | null, error_rate_interval: [number, number] | null, by_kind: { [key in string]: Totals }, decisions: number, errors: number, loss: number, };

export type Prices = { price: number, live_price: number, take_point: number | null, live_take_point: number | null, };

export type Problem = { id: string, draft: Draft,
/**
 * Those to choose from, in an order that gives nothing away.
 */
plays: Array<Move>, };

export type Race = { verdict: string, roller: Side, opponent: Side | null, chances: Chances | null, decision: Decision | null, xgid: string, gnubg_id: string, dice: string | null, plays: Array<Play>, };

export type Reference = { title: string, sections: Array<Section>, csv: string, };

/**
 * The answer to the request of the same name, or news of it.
 */
export type Reply = { "ask": "table", "answer": null } | { "ask": "read", "answer": Draft } | { "ask": "position", "answer": Analysis } | { "ask": "swap", "answer": Draft } | { "ask": "gammons", "answer": Gammons } | { "ask": "deal", "answer": Problem } | { "ask": "grade", "answer": Grade } | { "ask": "saved", "answer": Draft } | { "ask": "why", "answer": Array<Section> } | { "ask": "rolls", "answer": Rolls } | { "ask": "reference", "answer": Reference } | { "ask": "language", "answer": Language } | { "ask": "usual", "answer": StudyDraft } | { "ask": "open", "answer": StudyDraft } | { "ask": "fit", "answer": Fitting } | { "ask": "rows", "answer": string } | { "ask": "discover", "answer": Found } | { "ask": "order", "answer": Array<Section> } | { "ask": "check", "answer": null } | { "ask": "clear", "answer": null } | { "ask": "add", "answer": null } | { "ask": "start", "answer": { done: number, all: number, } } | { "ask": "advance", "answer": { done: number, all: number, } } | { "ask": "finish", "answer": null } | { "ask": "findings", "answer": Findings } | { "ask": "progress", "answer": Stage } | { "ask": "error", "answer": string };

export type Request = { "ask": "table" } | { "ask": "read", text: string, } | { "ask": "position", draft: Draft, } | { "ask": "swap", draft: Draft, } | { "ask": "gammons", game: GameDraft, length: number, } | { "ask": "deal", drill: Drill, seed: number, id: string | null, made: string | null, } | { "ask": "grade", id: string, guess: Guess, } | { "ask": "saved", name: string, } | { "ask": "why", id: string, play: string | null, } | { "ask": "rolls", id: string, } | { "ask": "reference", game: GameDraft, pips: [number, number] | null, } | { "ask": "language" } | { "ask": "usual", target: string, races: boolean, } | { "ask": "open", name: string, judged: Array<string>, } | { "ask": "fit", study: StudyDraft, } | { "ask": "rows", study: StudyDraft, } | { "ask": "discover", study: StudyDraft, terms: number, plain: boolean, } | { "ask": "order", order: string, phase: string, positions: string, } | { "ask": "check", name: string, } | { "ask": "clear" } | { "ask": "add", name: string, } | { "ask": "start" } | { "ask": "advance" } | { "ask": "finish" } | { "ask": "findings", players: Array<string>, };

export type Roll = { dice: string, weight: number, play: string, value: number | null, pipples: number, losing_replies: number | null, };

export type Rolls = { rolls: Array<Roll>, sections: Array<Section>, };

export type Section = {
/**
 * Empty if the page has no need to find it.
 */
key: string, heading: string | null, parts: Array<Part>, };

export type Side = { pips: number, epc: number, wastage: number, distribution: Array<number>, exact: boolean, };

export type Stack = { point: number, men: number, };

export type Stacks = { roller: Array<Stack>, opponent: Array<Stack>, };

export type Stage = { name: string, done: number,
/**
 * Zero if it is not known.
 */
all: number, };

/**
 * The keys of a study file.
 */
export type StudyDraft = { title: string | null, target: string | null, link: string | null, where: string, weights: string | null, races: boolean | null, points: number | null, unit: string | null, example: string | null, feature: Array<Term>, };

export type TargetChoice = { name: string, words: string, is_in_rolls: boolean, is_chance: boolean,
/**
 * Whether it can be fitted on every position of a board, and not only on those from play.
 */
may_be_every: boolean, };

export type Term = { name: string, expression: string, words: string | null, step: number | null, optional: boolean | null,
/**
 * Whether it is to get a verdict. This is no part of the file.
 */
is_new: boolean | null, };

export type Theme = { title: string, mistakes: number, loss: number, rule: string, sentence: string, };

export type Totals = { decisions: number, errors: number, loss: number, };

export type Verdict = { verdict: string, sentence: string, };

export type Worst = { id: string, draft: Draft, words: string, };

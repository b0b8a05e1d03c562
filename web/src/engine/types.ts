// Written from web/engine by `WRITE_TYPES=1 cargo test -p pipple-web`.

/**
 * What the roller should do with the cube, and how his opponent should answer.
 */
export type Action = "no-double" | "no-double-beaver" | "double-take" | "double-pass" | "too-good" | "cannot-double";

/**
 * What a rule of the handbook would have done.
 */
export type Advice = { name: string, says: string,
/**
 * Whether that is no mistake.
 */
is_right: boolean,
/**
 * The same in words. A rule that goes wrong is never offered as advice.
 */
sentence: string, };

export type Analysis = { "kind": "race", id: string, race: RaceDocument, game: GameDraft, moves: Array<Move>, sections: Array<Section>, } | { "kind": "count", id: string, count: CountDocument,
/**
 * The rolls with which each side could hit, and all else that is known with contact.
 */
shots: [number, number] | null, game: GameDraft, sections: Array<Section>, };

/**
 * The part of the game that a decision belongs to.
 */
export type Category = "cube" | "bearing_in" | "bearing_off" | "saving_gammons" | "resigning";

export type ChancesDocument = { equity: number, win: number, gammon: number, backgammon: number, lose_gammon: number, lose_backgammon: number, };

export type Column = { heading: string, is_text: boolean, };

export type CountDocument = { roller_pips: number, opponent_pips: number, lead: number, reference: number, men_left: number, steps: Array<StepDocument>, advice: string | null, sums: [string, string], conclusion: string, totals: OwnTotal, notes: Array<string>, };

export type DecisionDocument = { verdict: string,
/**
 * If he rolls without doubling.
 */
no_double: number,
/**
 * If he doubles and his opponent takes. `None` if he cannot double.
 */
double_take: number | null,
/**
 * If he doubles and his opponent passes. `None` if he cannot double.
 */
double_pass: number | null,
/**
 * If he doubles and is beavered, where that is allowed.
 */
double_beaver: number | null,
/**
 * The right action. Where it makes no difference, he doubles only if that ends the game, and
 * his opponent takes.
 */
action: Action,
/**
 * Whether the equities are exact.
 */
method: Method,
/**
 * How far they may be off: 95 in 100 estimates like this one are nearer. It is 0 if they are exact.
 */
margin: number, };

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
 * A key of the study, or a path such as `feature.2.step` or `by.0`.
 */
field: string, message: string, };

export type Findings = { everyone: Array<string>,
/**
 * The names that these findings are narrowed to.
 */
chosen: Array<string>, mistakes: Array<Mistake>, players: { [key in string]: PlayerTotals }, files: number, games: number, races: number, scope: string, caution: string | null, left_out: Array<NoticeDocument>, ungraded: Array<NoticeDocument>, notes: Array<NoticeDocument>, kinds: { [key in Category]?: string }, themes: Array<ThemeTotals>, };

export type Fitted = {
/**
 * One for each of the worst positions.
 */
boards: Array<Draft>, sections: Array<Section>,
/**
 * The study as it was given, and the one loaded if it has dropped a term of that.
 */
toml: string, loaded: string | null,
/**
 * The study that gives the card.
 */
saved: string,
/**
 * Whether it is better than the one loaded.
 */
change: string | null,
/**
 * The error of the formula on the card, beside its chief rival's.
 */
headline: string, coefficients: { [key in string]: number },
/**
 * On each term that was added.
 */
verdicts: { [key in string]: TermVerdict }, worst: Array<WorstPosition>, };

export type Fitting = {
/**
 * The mistakes that belong to a field. There is a fit only if they are all in groupings.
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
owner: 0 | 1 | null, jacoby: boolean, beavers: boolean,
/**
 * The cube cannot be turned past this.
 */
max_cube: number | null, };

export type Gammons = {
/**
 * The first player's, then his opponent's.
 */
prices: [Prices, Prices], sections: Array<Section>, table: Array<Array<Prices | null>>, };

export type Grade = { is_right: boolean,
/**
 * Set to a count's answer if the guess is right only because it is that.
 */
by_count: number | null,
/**
 * Where the answer is a number.
 */
error: number | null,
/**
 * Winning chances for a count, and equity for a cube or a play.
 */
cost: number, answer: Analysis, working: Array<Section>, };

export type Guess = { "drill": "lead", value: number, } | { "drill": "epc", value: number, } | { "drill": "gammon", value: number, } | { "drill": "cube", doubles: boolean, takes: boolean, } | { "drill": "play", play: string, };

export type Kind = "play" | "double" | "take" | "resign";

export type Language = { reference: Array<Section>, starts: Array<string>, targets: Array<TargetChoice>,
/**
 * Each key with its title.
 */
phases: Array<[string, string]>, };

/**
 * Whether a figure is exact.
 */
export type Method = "exact" | "estimated" | "gnubg";

export type Mistake = { draft: Draft,
/**
 * The play that was made.
 */
play: Move | null, file: string, game: number, move: number, player: string, gnubg_id: string, kind: Kind, made: string, best: string, loss: number, method: Method, margin: number, mistake: boolean, category: Category, dice: string | null, opponent: string, line: number, xgid: string, situation: string, sentence: string, equities: string | null, rules: Array<Advice>, counts: boolean, redouble: boolean, theme: Theme | null, why: string | null, xg_sentence: string | null, };

export type Move = { play: string,
/**
 * From where to where, die by die.
 */
steps: Array<[number, number]>,
/**
 * White's men.
 */
after: Array<number>, };

/**
 * One roll after no double.
 */
export type NextRoll = {
/**
 * The dice, such as `42`.
 */
dice: string,
/**
 * How many of the 36 throws give them.
 */
weight: number,
/**
 * The best play.
 */
play: string,
/**
 * The roller's normalised equity after it. `None` without an opponent.
 */
value: number | null,
/**
 * The pipples that it leaves.
 */
pipples: number,
/**
 * After how many of the 36 replies his opponent would pass a double.
 */
losing_replies: number | null, };

export type NoticeDocument = { text: string, };

export type OwnTotal = { reference: number, lines: Array<string>, left: Array<Stack>, cancelled: Array<Stack>, };

export type Part = { "kind": "text", text: string, } | { "kind": "formula", text: string, } | { "kind": "list", items: Array<string>, } | { "kind": "figure", name: string, title: string, caption: string, svg: string, narrow: string | null, } | { "kind": "table", caption: string, columns: Array<Column>, rows: Array<Array<string>>, };

export type PlayDocument = { play: string, position: string, pipples: number, exact: boolean, standard_error: number | null, win: number | null, value: number | null, cost: number | null, chances: ChancesDocument | null, steps: Array<[number, number]>, };

export type PlayerTotals = {
/**
 * How many of his resignations were checked.
 */
resignations: number, by_kind: { [key in Category]?: Totals }, decisions: number,
/**
 * The decisions that are mistakes for certain.
 */
errors: number,
/**
 * Over every decision, so with the losses too small to call mistakes.
 */
loss: number,
/**
 * The decisions that count.
 */
counted: number,
/**
 * Their mean loss, times 500. It is `None` if there are none.
 */
error_rate: number | null,
/**
 * Its 95% interval. It is `None` if nothing was lost, which says nothing of a loss's size.
 */
error_rate_interval: [number, number] | null, };

/**
 * One player's prices: the wins that he can give up for each win that becomes a gammon.
 */
export type Prices = {
/**
 * The standard price, for a dead cube.
 */
price: number,
/**
 * The standard price of turning a gammon into a backgammon.
 */
backgammon_price: number,
/**
 * A model's price for a live cube.
 */
live_price: number,
/**
 * That model's backgammon price.
 */
live_backgammon_price: number,
/**
 * The least winning chance at which he takes a double, without gammons or redoubles.
 * `None` if he cannot be doubled.
 */
take_point: number | null,
/**
 * The same with his redoubles, by the model.
 */
live_take_point: number | null, };

export type Problem = { id: string, draft: Draft,
/**
 * Those to choose from, in an order that gives nothing away.
 */
plays: Array<Move>, };

export type RaceDocument = { verdict: string, roller: SideDocument, opponent: SideDocument | null, win: number | null, gammon_possible: boolean, notes: Array<string>, tie: string | null, chances: ChancesDocument | null, decision: DecisionDocument | null, xgid: string, gnubg_id: string, dice: string | null, plays: Array<PlayDocument>, unranked_plays: number, };

export type Read = { draft: Draft,
/**
 * Whether the text had a score of its own.
 */
has_game: boolean,
/**
 * It comes along to save a second trip. There is none if the position has no answer as it stands.
 */
answer: Analysis | null, };

export type Reference = { title: string,
/**
 * The score and the cube, for the names of its files.
 */
game: string, sections: Array<Section>, csv: string, };

/**
 * The answer to the request of the same name, or news of it.
 */
export type Reply = { "ask": "table", "answer": null } | { "ask": "read", "answer": Read } | { "ask": "position", "answer": Analysis } | { "ask": "swap", "answer": Draft } | { "ask": "gammons", "answer": Gammons } | { "ask": "deal", "answer": Problem } | { "ask": "grade", "answer": Grade } | { "ask": "saved", "answer": Draft } | { "ask": "why", "answer": Array<Section> } | { "ask": "rolls", "answer": Rolls } | { "ask": "scores", "answer": Scores } | { "ask": "reference", "answer": Reference } | { "ask": "language", "answer": Language } | { "ask": "start", "answer": StudyDraft } | { "ask": "usual", "answer": StudyDraft } | { "ask": "open", "answer": StudyDraft } | { "ask": "columns", "answer": Array<string> } | { "ask": "fit", "answer": Fitting } | { "ask": "rows", "answer": string } | { "ask": "suggest", "answer": Suggested } | { "ask": "discover", "answer": Found } | { "ask": "order", "answer": Array<Section> } | { "ask": "add", "answer": boolean } | { "ask": "advance", "answer": string | null } | { "ask": "findings", "answer": Findings } | { "ask": "decisions", "answer": string } | { "ask": "progress", "answer": Stage } | { "ask": "error", "answer": string };

export type Request = { "ask": "table" } | { "ask": "read", text: string, game: GameDraft, } | { "ask": "position", draft: Draft, } | { "ask": "swap", draft: Draft, } | { "ask": "gammons", game: GameDraft, length: number, } | { "ask": "deal", drill: Drill, seed: number, id: string | null, made: string | null, } | { "ask": "grade", id: string, guess: Guess, } | { "ask": "saved", name: string, } | { "ask": "why", id: string, play: string | null, } | { "ask": "rolls", id: string, } | { "ask": "scores", id: string, } | { "ask": "reference", game: GameDraft, pips: [number, number] | null, } | { "ask": "language" } | { "ask": "start", name: string, } | { "ask": "usual", target: string, } | { "ask": "open", name: string, judged: Array<string>, loaded: string | null, } | { "ask": "columns", name: string, } | { "ask": "fit", study: StudyDraft, by: Array<string>, } | { "ask": "rows", study: StudyDraft, } | { "ask": "suggest", study: StudyDraft, } | { "ask": "discover", study: StudyDraft, options: Searching, } | { "ask": "order", order: string, phase: string, positions: string, } | { "ask": "add", name: string, kept: string | null, } | { "ask": "advance", name: string, } | { "ask": "findings", scope: Scope, } | { "ask": "decisions", scope: Scope, };

export type Rolls = { rolls: Array<NextRoll>, sections: Array<Section>, };

/**
 * The files and the player that findings are about. With no name, everyone counts.
 */
export type Scope = { files: Array<string>, players: Array<string>, };

export type Scores = {
/**
 * They have a table for the cube in the middle, and one for White's cube.
 */
sections: Array<Section>,
/**
 * The cube action in each table, row by row.
 */
actions: [Array<Action>, Array<Action>], };

export type Searching = { terms: number, plain: boolean, keeps_study: boolean, };

export type Section = {
/**
 * Empty if the page has no need to find it.
 */
key: string, heading: string | null, parts: Array<Part>, };

export type SideDocument = { position: string, pips: number, men: number, pipples: number, epc: number, wastage: number, distribution: Array<number>, exact: boolean, standard_error: number | null, };

export type Stack = { point: number, men: number, };

export type Stacks = { roller: Array<Stack>, opponent: Array<Stack>, };

export type Stage = { name: string, done: number,
/**
 * Zero if it is not known.
 */
all: number, };

export type StepDocument = { sentence: string, roller_pips: number, opponent_pips: number, roller_men: number, opponent_men: number, lead: number, title: string, remaining: string, taken: boolean, changed: boolean, cancelled: Stacks, roller: Array<Stack>, opponent: Array<Stack>, };

/**
 * The keys of a study file, as they were typed. Empty text leaves a key out.
 */
export type StudyDraft = { title: string, target: string, link: string, unit: string, where: string, words: string, weights: string,
/**
 * Whether the positions are the family's. The other choice is kept for when it is chosen again.
 */
is_family: boolean, family: string, sample: string, races: boolean, contact: boolean, gnubg: number | null, points: string, loss: string, split: string,
/**
 * Whether the split is at the best threshold, and not by every value.
 */
has_threshold: boolean, example: string, feature: Array<Term>,
/**
 * The study's file as it was loaded, which a changed one is set against.
 */
loaded: string | null, };

/**
 * The best terms to add, in the order of the rows of the table among `sections`.
 */
export type Suggested = {
/**
 * Each one's expression, and its words if it has its own.
 */
terms: Array<[string, string]>, sections: Array<Section>, };

export type TargetChoice = { name: string, words: string, is_in_rolls: boolean, is_chance: boolean,
/**
 * Whether it can be fitted on every position of a board, and not only on those from play.
 */
may_be_every: boolean, };

export type Term = { name: string, expression: string, words: string, step: string,
/**
 * A number that fixes it, or bounds.
 */
constraint: string, is_table: boolean,
/**
 * The constraints on a table's entries, such as `0 = 0; 2 = 5..`.
 */
entries: string, is_optional: boolean,
/**
 * Whether it is to get a verdict.
 */
is_new: boolean, };

export type TermVerdict = { helps: boolean, sentence: string, };

/**
 * A kind of mistake that a player can study.
 */
export type Theme = "gap_unfilled" | "man_not_off" | "men_buried" | "men_stacked" | "rear_man_left" | "crossover_missed" | "wrong_rolls" | "pips_wasted" | "last_roll" | "stragglers_stacked" | "man_left_outside" | "backgammon_risked" | "other_play" | "late_double" | "early_double" | "too_good" | "wrong_take" | "wrong_pass" | "wrong_beaver" | "score_misjudged" | "resignation";

/**
 * The mistakes of one theme.
 */
export type ThemeTotals = { theme: Theme, mistakes: number, loss: number, title: string, advice: string,
/**
 * The handbook's rule, as it applies to the worst of them that it avoids.
 */
rule: string,
/**
 * The mistakes in place of which the rule does what is right, and their loss.
 */
avoided: number, avoided_loss: number,
/**
 * The same in words.
 */
sentence: string,
/**
 * The place of the worst among the decisions.
 */
worst: number, };

export type Totals = { decisions: number,
/**
 * The decisions that are mistakes for certain.
 */
errors: number,
/**
 * Over every decision, so with the losses too small to call mistakes.
 */
loss: number, };

export type WorstPosition = { id: string, words: string, };

import type { Drill, Theme, ThemeTotals } from "../engine/types";
import { link } from "../parts/address";
import { counted } from "../parts/words";
import { DRILLS } from "../practise/drills";

/** A page of the handbook, by its ID and in words, and a drill. */
type Study = [string, string, Drill];

const PLAYS: Study = ["plays", "the plays", "play"];
const CUBE: Study = ["cube", "the cube", "cube"];
const GAMMON: Study = ["gammon", "the gammon", "gammon"];

const STUDY: Record<Theme, Study> = {
  gap_unfilled: PLAYS,
  man_not_off: PLAYS,
  men_buried: PLAYS,
  men_stacked: PLAYS,
  rear_man_left: PLAYS,
  crossover_missed: PLAYS,
  wrong_rolls: PLAYS,
  pips_wasted: PLAYS,
  last_roll: PLAYS,
  stragglers_stacked: PLAYS,
  man_left_outside: PLAYS,
  backgammon_risked: PLAYS,
  other_play: PLAYS,
  late_double: CUBE,
  early_double: CUBE,
  wrong_take: CUBE,
  wrong_pass: CUBE,
  wrong_beaver: CUBE,
  score_misjudged: ["match", "match play", "cube"],
  too_good: GAMMON,
  resignation: GAMMON,
};

function Links({ study: [page, words, drill] }: { study: Study }) {
  return (
    <p class="fields links">
      <a href={link("handbook", { page })}>The handbook on {words}</a>
      <a href={link("practise", { drill })}>Practise {DRILLS[drill].name.toLowerCase()}</a>
    </p>
  );
}

/** What the mistakes have in common, the dearest first, each with its advice. */
export function Themes({ themes }: { themes: ThemeTotals[] }) {
  return themes.length === 0 ? null : (
    <section>
      <h3>What to work on</h3>
      <div class="losses themes">
        {themes.map(({ theme, title, loss, mistakes, advice, sentence }) => (
          <article class="card">
            <h4>
              {title} <strong>{loss.toFixed(3)}</strong>
            </h4>
            <p class="quiet">
              {counted(mistakes, "mistake")}. {sentence}
            </p>
            <p>{advice}</p>
            <Links study={STUDY[theme]} />
          </article>
        ))}
      </div>
    </section>
  );
}

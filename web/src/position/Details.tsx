// Everything after the verdict.

import { type View, viewAfter } from "../board/Board";
import type { Analysis, Draft, GameDraft } from "../engine/types";
import { Folded, Sections, withKeys } from "../parts/Sections";
import { Share } from "../parts/Share";
import { Chances } from "./Chances";
import { CountSteps, stepView } from "./CountSteps";
import { EffectivePips } from "./EffectivePips";
import { Plays } from "./Plays";
import { CubeWhy, Rolls, Scores, Why } from "./Reasons";

/** The board of the chosen play or step, if there is one. */
export function shownView(draft: Draft, answer: Analysis, chosen: number | null): View | null {
  if (chosen === null) return null;
  if (answer.kind === "count") return stepView(answer.count, chosen);
  const move = answer.moves[chosen];
  return move ? viewAfter(draft, move) : null;
}

interface Props {
  answer: Analysis;
  /** The play that was made in a match. */
  made: string | undefined;
  chosen: number | null;
  onChoose: (index: number | null) => void;
  onGame: (game: Partial<GameDraft>) => void;
}

export function Details({ answer, made, chosen, onChoose, onGame }: Props) {
  if (answer.kind === "count") {
    return (
      <>
        <Sections
          sections={withKeys(answer.sections, "sides", "plays", "closeout", "gammon_count")}
        />
        <CountSteps count={answer.count} chosen={chosen} onChoose={onChoose} />
      </>
    );
  }
  const { race, id } = answer;
  return (
    <>
      <Chances race={race} />
      <Plays race={race} made={made} chosen={chosen} onChoose={onChoose} />
      {race.plays.length > 1 && (
        <Why id={id} play={race.plays[chosen ?? -1]?.play ?? made ?? null} />
      )}
      <Sections sections={withKeys(answer.sections, "cube")} />
      {race.decision && !race.dice && <CubeWhy id={id} />}
      {race.decision && (
        <Scores id={id} game={answer.game} isColoured={!race.dice} onChoose={onGame} />
      )}
      <Rolls id={id.replace(`:${race.dice ?? "00"}:`, ":00:")} />
      <Sections sections={withKeys(answer.sections, "gammon_count")} />
      <EffectivePips race={race} />
      <Sections sections={withKeys(answer.sections, "formula", "rule")} />
      <Folded sections={withKeys(answer.sections, "rivals")} />
    </>
  );
}

export function Sharing({ answer, address }: { answer: Analysis; address: string | undefined }) {
  return (
    <section>
      <h3>To share it</h3>
      <Share address={address} holds="the position, the score and any match equity table" />
      <p class="quiet">Other programs read these, which name no table:</p>
      <p class="ids">
        <code>{answer.id}</code>
        {answer.kind === "race" && <code>{answer.race.gnubg_id}</code>}
      </p>
    </section>
  );
}

import type { PlayerTotals } from "../engine/types";
import { counted, percent } from "../parts/words";

function rate({ error_rate, error_rate_interval: interval }: PlayerTotals): string {
  const range = interval
    ? ` (95% interval: ${interval.map((end) => end.toFixed(1)).join(" to ")})`
    : "";
  return error_rate === null ? "" : `Error rate (PR) ${error_rate.toFixed(1)}${range}.`;
}

/** Each player's loss by kind, with bars on one scale. */
export function Losses({
  players,
  kinds,
}: {
  players: [string, PlayerTotals][];
  kinds: Partial<Record<string, string>>;
}) {
  const losses = players.flatMap(([, totals]) =>
    Object.values(totals.by_kind).map(({ loss }) => loss),
  );
  const largest = Math.max(0.001, ...losses);
  return (
    <div class="losses">
      {players.map(([name, totals]) => (
        <article class="card">
          <h4>
            <bdi>{name}</bdi> <strong>{totals.loss.toFixed(3)}</strong>
          </h4>
          <p class="quiet">
            {counted(totals.errors, "mistake")} in {counted(totals.decisions, "decision")}.{" "}
            {rate(totals)}
          </p>
          <dl>
            {Object.entries(totals.by_kind).map(([kind, { loss }]) => (
              <>
                <dt>{kinds[kind]}</dt>
                <dd aria-hidden="true">
                  <div style={{ width: percent(loss / largest) }} />
                </dd>
                <dd>{loss.toFixed(3)}</dd>
              </>
            ))}
          </dl>
        </article>
      ))}
    </div>
  );
}

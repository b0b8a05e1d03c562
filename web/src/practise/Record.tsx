import { Confirmed } from "../parts/controls";
import { Table } from "../parts/Sections";
import { percent } from "../parts/words";
import type { DrillName } from "./drills";
import { dueWords } from "./due";
import { FRESH, isKept, keep, tallyOf } from "./tally";

export function Record({ drill }: { drill: DrillName }) {
  const tally = tallyOf(drill);
  if (tally.asked === 0) return null;
  const { recent } = tally;
  const row = (name: string, asked: number, right: number, seconds: number) => [
    name,
    `${right} of ${asked}`,
    percent(right / asked, 0),
    `${(seconds / asked).toFixed(1)} s`,
  ];
  const rows = [row("In all", tally.asked, tally.right, tally.seconds)];
  if (recent.length < tally.asked) {
    const seconds = recent.reduce((sum, answer) => sum + answer.seconds, 0);
    rows.push(
      row("Lately", recent.length, recent.filter((answer) => answer.right).length, seconds),
    );
  }
  const columns = ["Answers", "Right", "Accuracy", "Mean time"].map((heading, index) => ({
    heading,
    is_text: index === 0,
  }));
  return (
    <section class="record">
      <h3>Your record</h3>
      <Table table={{ caption: "", columns, rows }} />
      <p class="quiet">
        {dueWords(drill)}{" "}
        {isKept(drill)
          ? "The record is kept on this device only."
          : "This browser will not keep it, so it lasts until you close the page."}
      </p>
      <Confirmed words="Forget this record" onConfirm={() => keep(drill, FRESH)} />
    </section>
  );
}

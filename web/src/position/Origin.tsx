// Where in a reviewed match a position comes from, as its link says.

export type Origin = Record<"place" | "made", string>;

export function originIn(settings: URLSearchParams): Origin | undefined {
  const [place, made] = [settings.get("place"), settings.get("made")];
  return place && made ? { place, made } : undefined;
}

export function OriginNote({ origin }: { origin: Origin }) {
  return (
    <p class="origin">
      <bdi>{origin.place}</bdi>. The choice made: <b>{origin.made}</b>.{" "}
      <a href="#review">Back to the review</a>
    </p>
  );
}

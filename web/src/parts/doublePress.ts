// The second half of a double tap must not press whatever has taken the first control's place.

const MOST_MS = 600;
const MOST_PIXELS = 30;

function stop(event: Event) {
  event.preventDefault();
  event.stopPropagation();
}

export function guardAgainstDoublePresses() {
  let last: { click: MouseEvent; control: Element; words: string | null } | undefined;
  const onClick = (click: MouseEvent): void => {
    const control = (click.target as Element).closest("button, a");
    // A click from the keyboard has no count.
    if (!control || click.detail === 0) return;
    if (last && click.timeStamp - last.click.timeStamp < MOST_MS) {
      const { clientX: x, clientY: y } = last.click;
      const isNear = Math.hypot(click.clientX - x, click.clientY - y) < MOST_PIXELS;
      const isStillThere =
        last.control.contains(document.elementFromPoint(x, y)) &&
        last.control.textContent === last.words;
      if (isNear && !isStillThere) return stop(click);
    }
    last = { click, control, words: control.textContent };
  };
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", (key) => key.repeat && key.key === "Enter" && stop(key), {
    capture: true,
  });
}

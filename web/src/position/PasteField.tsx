import { useRef } from "preact/hooks";

import { Complaint } from "../parts/controls";

interface Props {
  text: string;
  complaint: string | undefined;
  onInput: (text: string) => void;
  /** If the text is refused, the part that was just pasted may be a position by itself. */
  onRead: (text: string, pasted?: string) => unknown;
}

export function PasteField({ text, complaint, onInput, onRead }: Props) {
  const isTyping = useRef(false);
  const pasted = useRef<string>(undefined);
  const read = (text: string, part?: string) => {
    isTyping.current = false;
    onRead(text, part);
  };
  return (
    <form
      class="paste"
      onSubmit={(event) => {
        event.preventDefault();
        read(text);
      }}
    >
      <label for="paste">Paste a position, or type two pip counts</label>
      <div>
        <textarea
          id="paste"
          rows={1}
          placeholder="XGID, GNUbg ID, 90 100, or 13:1 8:2 / 9:2 6:1"
          spellcheck={false}
          autocapitalize="off"
          aria-invalid={complaint !== undefined}
          aria-describedby={complaint && "paste-complaint"}
          value={text}
          onPaste={({ currentTarget, clipboardData }) => {
            pasted.current = clipboardData?.getData("text");
            // A new position takes the old one's place, unless that is still to be finished.
            if (!isTyping.current && !complaint) currentTarget.select();
          }}
          onInput={(event) => {
            isTyping.current = true;
            onInput(event.currentTarget.value);
            if (event.inputType === "insertFromPaste")
              read(event.currentTarget.value, pasted.current);
          }}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.shiftKey) return;
            event.preventDefault();
            read(event.currentTarget.value);
          }}
        />
        <button class="primary">Show</button>
      </div>
      <Complaint id="paste-complaint" message={complaint} />
    </form>
  );
}

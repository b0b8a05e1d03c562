import { useState } from "preact/hooks";

/** The address of a file on a device leads nowhere on any other. */
const IS_HOSTED = location.protocol.startsWith("http");

interface Props {
  /** From its `#` on. There is none while nothing can be shared. */
  address: string | undefined;
  /** What it holds, as in "the study". */
  holds: string;
}

/** Copies a link, or from a file on disk a code that any other copy of the page takes. */
export function Share({ address, holds }: Props) {
  const [copied, setCopied] = useState<string>();
  const text = `${IS_HOSTED ? location.href.replace(/#.*/, "") : "pipple"}${address ?? ""}`;
  const copy = () => {
    setCopied(address);
    // A host without HTTPS has no clipboard, and then the text is only shown.
    void Promise.resolve()
      .then(() => navigator.clipboard.writeText(text))
      .catch(() => undefined);
  };
  return (
    <>
      <button disabled={!address} onClick={copy}>
        {IS_HOSTED ? "Copy a link" : "Copy a code to share"}
      </button>
      {address && copied === address && (
        <p class="quiet ids shared" role="status">
          {IS_HOSTED
            ? `This link holds ${holds}.`
            : `This code holds ${holds}. Anyone who has pipple's page can paste it into the field at the top of Position.`}
          <code>{text}</code>
        </p>
      )}
    </>
  );
}

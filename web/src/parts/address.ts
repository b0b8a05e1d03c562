// After the `#` stands a page's name or a position, and then any settings, each after a `&`.

export interface Address {
  head: string;
  settings: URLSearchParams;
}

export function readAddress(): Address {
  const [head = "", ...settings] = location.hash.slice(1).split("&");
  // Unlike decodeURIComponent, this survives a stray percent sign. A plus belongs to an ID.
  const decoded = new URLSearchParams(`head=${head.replaceAll("+", "%2B")}`).get("head");
  return { head: decoded ?? "", settings: new URLSearchParams(settings.join("&")) };
}

export function link(head: string, settings: Record<string, string> | string[][] = {}): string {
  const rest = new URLSearchParams(settings).toString();
  return `#${head}${rest && "&"}${rest}`;
}

/** Makes the address say what is shown, without a new step in the history. */
export function showAddress(hash: string) {
  // Safari allows a page only so many of these.
  if (hash !== location.hash) history.replaceState(null, "", hash);
}

/** The part that matters of a link to any copy of this page, or of a code that was shared from one. */
export const addressIn = (text: string) => /^\s*(?:pipple|\w+:\/\/\S*?)(#\S+)\s*$/.exec(text)?.[1];

export interface PageProps {
  /** The address that led to the page, while it is on show. */
  visit: Address | null;
}

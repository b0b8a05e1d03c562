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

export function link(head: string, settings: Record<string, string> = {}): string {
  const rest = new URLSearchParams(settings).toString();
  return `#${head}${rest && "&"}${rest}`;
}

/** Makes the address say what is shown, without a new step in the history. */
export const showAddress = (hash: string) => history.replaceState(null, "", hash);

export interface PageProps {
  /** The address that led to the page, while it is on show. */
  visit: Address | null;
}

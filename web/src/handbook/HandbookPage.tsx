import { useEffect, useRef, useState } from "preact/hooks";

import { unpacked } from "../engine/packed";
import type { PageProps } from "../parts/address";
import { download } from "../parts/download";

/** Shows a whole document inside an element, where its styles and the page's cannot meet. */
function show(html: string, host: HTMLElement) {
  const { head, body } = new DOMParser().parseFromString(html, "text/html");
  // A font counts only if the page itself declares it.
  document.head.append(...head.querySelectorAll("style#fonts"));
  const styles = [...head.querySelectorAll("style")];
  for (const style of styles) style.textContent = style.textContent.replace(/\bbody\b/g, ":host");
  const book = host.attachShadow({ mode: "open" });
  book.append(...styles, ...body.childNodes);
  // Its links lead to its own parts, and must not change the page's address.
  for (const link of book.querySelectorAll("a")) {
    link.onclick = (event) => {
      event.preventDefault();
      book.getElementById(link.hash.slice(1))?.scrollIntoView();
    };
  }
}

export function HandbookPage({ visit }: PageProps) {
  const host = useRef<HTMLDivElement>(null);
  const [html, setHtml] = useState("");
  useEffect(() => {
    void unpacked("handbook-file")
      .text()
      .then((html) => {
        if (host.current) show(html, host.current);
        setHtml(html);
      });
  }, []);
  useEffect(() => {
    const page = host.current?.shadowRoot?.getElementById(visit?.settings.get("page") ?? "");
    // Its fonts change the height of the pages before.
    if (page) void document.fonts.ready.then(() => page.scrollIntoView());
  }, [html, visit]);
  return (
    <>
      <div>
        <button onClick={() => download("handbook.html", html)}>Save it, to print</button>
      </div>
      <div class="paper" aria-busy={!html}>
        <div class="book" ref={host} />
      </div>
    </>
  );
}

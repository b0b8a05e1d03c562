import { useEffect, useRef, useState } from "preact/hooks";

import { unpacked } from "../engine/packed";

/** The handbook's own links lead to its parts, or to files that stand beside it in a folder. */
function relink(book: HTMLElement) {
  for (const link of book.querySelectorAll("a")) {
    const address = link.getAttribute("href") ?? "";
    const picture = link.closest("figure")?.querySelector("img");
    if (address.startsWith("#")) {
      link.onclick = (event) => {
        event.preventDefault();
        book.querySelector(address)?.scrollIntoView();
      };
    } else if (picture && address.endsWith(".png")) {
      Object.assign(link, { href: picture.src, download: address });
    } else if (link.parentElement?.tagName === "FIGCAPTION") {
      link.parentElement.textContent = link.parentElement.textContent.replace(/ \(\w+\)$/, "");
    } else {
      link.replaceWith(link.textContent);
    }
  }
}

export function HandbookPage() {
  const book = useRef<HTMLElement>(null);
  const [isBusy, setIsBusy] = useState(true);
  useEffect(() => {
    void unpacked("handbook-file")
      .text()
      .then((html) => {
        const { body } = new DOMParser().parseFromString(html, "text/html");
        book.current?.replaceChildren(...body.childNodes);
        if (book.current) relink(book.current);
        setIsBusy(false);
      });
  }, []);
  return <article ref={book} aria-busy={isBusy} />;
}

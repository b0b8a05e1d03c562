import { render } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { Backup } from "./backup/Backup";
import { GammonsPage } from "./gammons/GammonsPage";
import { HandbookPage } from "./handbook/HandbookPage";
import { LabPage } from "./lab/LabPage";
import { readAddress } from "./parts/address";
import { guardAgainstDoublePresses } from "./parts/doublePress";
import { Footer } from "./parts/Footer";
import { PositionPage } from "./position/PositionPage";
import { PractisePage } from "./practise/PractisePage";
import { ReviewPage } from "./review/ReviewPage";
import { TablesPage } from "./tables/TablesPage";

const PAGES = {
  position: { title: "Position", Page: PositionPage },
  review: { title: "Review", Page: ReviewPage },
  practise: { title: "Practise", Page: PractisePage },
  gammons: { title: "Gammons", Page: GammonsPage },
  tables: { title: "Tables", Page: TablesPage },
  lab: { title: "Lab", Page: LabPage },
  handbook: { title: "Handbook", Page: HandbookPage },
};

function App() {
  const [address, setAddress] = useState(readAddress);
  const isNamed = Object.hasOwn(PAGES, address.head);
  const shown = isNamed ? address.head : "position";
  /** How far each page was scrolled. Once visited it stays mounted, and so loses nothing. */
  const places = useRef(new Map<string, number>()).current;
  useEffect(() => {
    history.scrollRestoration = "manual";
    addEventListener("hashchange", () => setAddress(readAddress()));
  }, []);
  useLayoutEffect(() => {
    const place = (isNamed && places.get(shown)) || 0;
    places.set(shown, place);
    scrollTo(0, place);
    const note = () => places.set(shown, scrollY);
    addEventListener("scroll", note);
    return () => removeEventListener("scroll", note);
  }, [address]);
  return (
    <>
      <header>
        <h1>pipple</h1>
        <nav aria-label="Pages">
          {Object.entries(PAGES).map(([name, { title }]) => (
            <a href={`#${name}`} aria-current={name === shown ? "page" : undefined}>
              {title}
            </a>
          ))}
        </nav>
      </header>
      {Object.entries(PAGES).map(([name, { Page }]) => (
        <main class={name} hidden={name !== shown}>
          {(name === shown || places.has(name)) && <Page visit={name === shown ? address : null} />}
        </main>
      ))}
      <Footer>
        <Backup />
      </Footer>
    </>
  );
}

guardAgainstDoublePresses();
render(<App />, document.getElementById("app") ?? document.body);

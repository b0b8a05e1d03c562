// Takes the picture of the page that the README shows.

import { Tab, launch } from "../tests/browser.js";
import { file } from "../tests/native.js";

const browser = await launch();
const { page } = await Tab.open(browser);
await page.setViewport({ width: 1200, height: 830, deviceScaleFactor: 1.5 });
await page.screenshot({ path: file("docs/page.png") });
await browser.close();

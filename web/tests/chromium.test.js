import { testIn } from "./harness.js";

await testIn("chromium");

import { testIn } from "./harness.js";

await testIn("firefox");

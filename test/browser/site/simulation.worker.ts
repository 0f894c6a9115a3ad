import { simulate } from "./simulation.ts";

simulate("auto").then(postMessage, reportError);

export { type EscapeOptions, type EscapeRoute, planEscape } from "./plan-escape.ts";

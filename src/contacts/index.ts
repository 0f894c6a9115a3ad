export { type ContactWindow, contactWindow, type TimedBody } from "./contact-window.ts";

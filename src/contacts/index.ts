export { type ContactWindow, contactWindow } from "./contact-window.ts";

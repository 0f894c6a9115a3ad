export { type ContactWindow, contactWindow, type TimedBody } from "./contact-window.ts";
export { findContacts } from "./find-contacts.ts";
export type { ContactOptions, Contacts } from "./types.ts";

export { countContacts, findContacts, listContacts } from "../contacts/batch.ts";
export { faultyField } from "../primitives/table.ts";
export { useWorld } from "../world/bind.ts";

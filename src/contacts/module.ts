import * as js from "../../assembly/modules/contacts.ts";
import hex from "../../build/wasm/contacts.ts";
import type { KernelModule } from "../runtime/backend/workspace.ts";

export const contactsModule: KernelModule<typeof js> = { js, hex };

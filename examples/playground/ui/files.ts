// Files that the visitor hands over, by their paths. They never leave the page.
import type { Control } from "./controls.ts";
import { element } from "./dom.ts";

type Files = Map<string, File>;

const byName = (files: FileList | null): Files => new Map([...(files ?? [])].map((file) => [`/${file.name}`, file]));

async function gather(entry: FileSystemEntry, files: Files): Promise<void> {
  if (entry.isFile) {
    files.set(entry.fullPath, await new Promise((...settle) => (entry as FileSystemFileEntry).file(...settle)));
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const children = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (children.length === 0) return;
    for (const child of children) await gather(child, files);
  }
}

/** With all that is in dropped folders. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<Files> {
  const folders = [...items].map((item) => item.webkitGetAsEntry()).filter((entry) => entry?.isDirectory);
  const found = byName(files);
  for (const folder of folders as FileSystemEntry[]) {
    found.delete(folder.fullPath);
    await gather(folder, found);
  }
  return found;
}

export function filePicker(label: string, picked: (files: Files) => void): Control {
  const input = element("input", { type: "file", multiple: true });
  input.addEventListener("change", () => {
    picked(byName(input.files));
    // Or the same files, saved again, could not be picked twice.
    input.value = "";
  });
  return element("label", {}, label, input);
}

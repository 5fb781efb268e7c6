// The files of a drop or of a file chooser, with their paths within folders.

export interface Picked {
  name: string;
  file: File;
}

/** What Chromium has beyond the standard types. */
type Item = DataTransferItem & { getAsFileSystemHandle?: () => Promise<FileSystemHandle | null> };
type Folder = FileSystemHandle & { values: () => AsyncIterable<FileSystemHandle> };

export const picked = (files: FileList | null): Picked[] =>
  [...(files ?? [])].map((file) => ({ name: file.webkitRelativePath || file.name, file }));

export const isClutter = (name: string): boolean =>
  /(^|\/)(\.|~\$|__MACOSX|Thumbs\.db$|desktop\.ini$)/.test(name);

async function underEntry(entry: FileSystemEntry): Promise<Picked[]> {
  const name = entry.fullPath.slice(1);
  if (isClutter(name)) return [];
  if (entry.isFile)
    return [
      { name, file: await new Promise((take, fail) => (entry as FileSystemFileEntry).file(take, fail)) },
    ];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Picked[] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((take, fail) => reader.readEntries(take, fail));
    if (some.length === 0) return found;
    for (const each of some) found.push(...(await underEntry(each)));
  }
}

async function underHandle(handle: FileSystemHandle, name = handle.name): Promise<Picked[]> {
  if (isClutter(name)) return [];
  if (handle.kind === "file") return [{ name, file: await (handle as FileSystemFileHandle).getFile() }];
  const found: Picked[] = [];
  for await (const each of (handle as Folder).values())
    found.push(...(await underHandle(each, `${name}/${each.name}`)));
  return found;
}

/**
 * Chromium reads no entry on a page from the disk, and only Chromium has handles. Entries come first, since a handle
 * hides links, and files whose names Windows forbids.
 */
async function filesOf(item: Item): Promise<Picked[]> {
  // A drop gives these only while its event lasts.
  const [file, entry] = [item.getAsFile(), item.webkitGetAsEntry()];
  if (!entry?.isDirectory) return file ? [{ name: file.name, file }] : [];
  const coming = location.protocol === "file:" ? item.getAsFileSystemHandle?.().catch(() => null) : null;
  try {
    return await underEntry(entry).catch(async (error: unknown) => {
      const handle = await coming;
      if (!handle) throw error;
      return underHandle(handle);
    });
  } catch {
    throw new Error(
      `This browser cannot read the dropped folder ${entry.name}. Use “Choose a folder”, or zip it.`,
    );
  }
}

/** To be called within the event of the drop. */
export async function dropped({ items }: DataTransfer): Promise<Picked[]> {
  return (await Promise.all([...items].map(filesOf))).flat();
}

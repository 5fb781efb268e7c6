// What a form does to the entries of a section. They may have changed since the form was opened.
import type { Section } from "../api";
import { draftOf, entryOf, isSame, type Draft, type Entry } from "./sections";

export interface Form {
  /** As it was when the form was opened. A new entry has none. */
  entry?: Entry;
  draft: Draft;
}

/** Where `entry` is now, even if it has changed. It is -1 if it has gone, or if two could be it. */
function placeOf(entries: Entry[], entry: Entry, { identity }: Section): number {
  const exact = entries.findIndex((each) => isSame(each, entry));
  const alike = entries.filter((each) => identity.every((key) => isSame(each[key], entry[key])));
  return exact < 0 && alike.length === 1 ? entries.findIndex((each) => each === alike[0]) : exact;
}

/** Sets the fields that the user has changed. It fails if someone else has changed one of these too. */
export function applyForm(entries: Entry[], { entry, draft }: Form, section: Section): Entry[] {
  const { noun, shape, fields } = section;
  const place = shape === "one" ? 0 : entry ? placeOf(entries, entry, section) : entries.length;
  if (place < 0)
    throw new Error(
      `This ${noun} has been removed or renamed elsewhere, so nothing was changed. Cancel, and look at the list.`,
    );
  const [opened, now] = [draftOf(entry ?? {}, section), draftOf(entries[place] ?? {}, section)];
  const typed = fields.filter(({ key }) => (draft[key] ?? "") !== opened[key]);
  const clash = typed.find(({ key }) => now[key] !== opened[key] && now[key] !== draft[key]);
  if (clash)
    throw new Error(
      `“${clash.label}” has been set to “${now[clash.key] ?? ""}” elsewhere, so nothing was changed. Cancel, and make your change again.`,
    );
  const changed = entryOf(draft, typed, entries[place]);
  if (
    shape === "map" &&
    (!changed.name || entries.some(({ name }, at) => at !== place && name === changed.name))
  )
    throw new Error(`Each ${noun} needs a name of its own.`);
  return [...entries.slice(0, place), changed, ...entries.slice(place + 1)];
}

/** It fails if the entry is no longer the one that the user agreed to remove. */
export function removeEntry(entries: Entry[], entry: Entry, { noun }: Section): Entry[] {
  const place = entries.findIndex((each) => isSame(each, entry));
  if (place < 0)
    throw new Error(`This ${noun} has been changed or removed elsewhere, so nothing was removed.`);
  return entries.filter((_, at) => at !== place);
}

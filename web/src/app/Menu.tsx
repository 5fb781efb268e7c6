import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { backTo, href } from "./route";

interface Entry {
  path: string;
  label: string;
  about?: string;
}

/** By the user's tasks. */
const menu: (Entry | { label: string; entries: Entry[] })[] = [
  { path: "", label: "Start" },
  {
    label: "Health",
    entries: [
      { path: "morning", label: "Morning", about: "What went wrong last night" },
      { path: "report", label: "Report", about: "All findings on one system" },
      { path: "history", label: "History", about: "What has changed since earlier exports" },
      { path: "landscape", label: "Landscape", about: "All systems, and the service report" },
    ],
  },
  {
    label: "Jobs",
    entries: [
      { path: "runs", label: "Runs", about: "Find a run, and see what ran beside it" },
      { path: "schedule", label: "Schedule", about: "Move jobs, or find a maintenance window" },
    ],
  },
  {
    label: "Data volume",
    entries: [
      { path: "database", label: "Database", about: "What takes the space, and why" },
      { path: "plan", label: "Plan", about: "Choose retentions, and make a change request" },
      { path: "calc", label: "Calculators", about: "Estimate growth, also without exports" },
    ],
  },
  { path: "buffering", label: "Buffering" },
  { path: "settings", label: "Config" },
];

export function labelOf(page: string): string | undefined {
  return menu.flatMap((item) => ("entries" in item ? item.entries : item)).find(({ path }) => path === page)
    ?.label;
}

/** The address of these pages is a place within them, and not the user's input. */
const fromTheTop = ["", "report", "database", "settings"];

export function Menu({ page }: { page: string }): JSX.Element {
  const [open, setOpen] = useState<string>();
  const nav = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const closeFromOutside = ({ target }: Event): void => {
      if (!nav.current?.querySelector('[aria-expanded="true"]')?.parentElement?.contains(target as Node))
        setOpen(undefined);
    };
    const events = ["pointerdown", "focusin"];
    for (const type of events) addEventListener(type, closeFromOutside);
    return () => events.forEach((type) => removeEventListener(type, closeFromOutside));
  }, []);
  const link = ({ path, label, about }: Entry): JSX.Element => (
    <a
      key={path}
      href={fromTheTop.includes(path) ? href(path) : backTo(path)}
      aria-label={label}
      aria-describedby={about && `about-${path}`}
      aria-current={path === page ? "page" : undefined}
      onClick={() => setOpen(undefined)}
    >
      {label}
      {about && <small id={`about-${path}`}>{about}</small>}
    </a>
  );
  return (
    <nav class="menu" aria-label="Pages" ref={nav}>
      {menu.map((item) =>
        "entries" in item ? (
          <div
            key={item.label}
            onKeyDown={({ key, currentTarget }) => {
              if (key !== "Escape") return;
              setOpen(undefined);
              currentTarget.querySelector("button")?.focus();
            }}
          >
            <button
              type="button"
              aria-expanded={open === item.label}
              aria-current={item.entries.some(({ path }) => path === page) || undefined}
              onClick={() => setOpen(open === item.label ? undefined : item.label)}
            >
              {item.label}
            </button>
            <div class="entries" hidden={open !== item.label}>
              {item.entries.map(link)}
            </div>
          </div>
        ) : (
          link(item)
        ),
      )}
    </nav>
  );
}

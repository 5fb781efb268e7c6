// The verdict stands above the sliders, and its length changes with every answer. Neither of these lets that move them.
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** It grows with its content, and shrinks only when the window's width changes. */
export function NeverShorter({ children }: { children: ComponentChildren }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const width = useRef(0);
  useLayoutEffect(() => {
    const { current } = box;
    if (!current) return;
    if (width.current !== current.offsetWidth) current.style.minHeight = "";
    width.current = current.offsetWidth;
    current.style.minHeight = `${current.getBoundingClientRect().height}px`;
  });
  return (
    <div class="steady" ref={box}>
      {children}
    </div>
  );
}

/** If anything above the field in use changes its height, the page scrolls by as much. */
export function HoldsItsPlace({ children }: { children: ComponentChildren }): JSX.Element {
  const held = useRef<{ field: Element; top: number }>();
  const hold = (field: unknown): void => {
    held.current =
      field instanceof HTMLInputElement
        ? { field, top: field.getBoundingClientRect().top + scrollY }
        : undefined;
    // The browser would hold some other element, and both corrections would add up.
    document.body.style.overflowAnchor = held.current ? "none" : "";
  };
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => {
      const before = held.current;
      hold(before?.field.isConnected && before.field);
      if (before && held.current) scrollBy(0, held.current.top - before.top);
    });
    for (const each of document.querySelectorAll("main, .steady")) observer.observe(each);
    return () => {
      observer.disconnect();
      hold(undefined);
    };
  }, []);
  return (
    <div
      onPointerDown={({ target }) => hold(target)}
      onFocusIn={({ target }) => hold(target)}
      onFocusOut={() => hold(undefined)}
    >
      {children}
    </div>
  );
}

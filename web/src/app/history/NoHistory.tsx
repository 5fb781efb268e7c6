import type { JSX } from "preact";
import { Empty } from "../parts/states";
import { href } from "../route";
import { useSession } from "../session";
import { canAddTo } from "./AddToHistory";

export function NoHistory(): JSX.Element {
  const { catalog } = useSession();
  return (
    <Empty title="No history yet">
      <p class="muted">
        A history is one file that keeps your exports over time.{" "}
        {canAddTo(catalog) ? (
          <>
            To start one, add exports, and then open the <a href={href("history")}>history page</a>. If you
            have one, add
          </>
        ) : (
          "The manual's page on the history says how to start one. Add"
        )}{" "}
        that file on the <a href={href("")}>start page</a>, and every page reads from it.
      </p>
    </Empty>
  );
}

import { instance } from "@viz-js/viz";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { View } from "../../protocol";
import { messageOf } from "../../text";
import { Code, Notice } from "../widgets";

const graphviz = instance();

/** Laying out more nodes would hold the page up, and give a drawing that nobody could read. */
const MOST_NODES = 300;

const LAYOUT = {
  graphAttributes: { bgcolor: "transparent", ranksep: 0.4, nodesep: 0.12, pad: 0.06 },
  nodeAttributes: { fontsize: 10, height: 0.4, margin: "0.07,0.05" },
  edgeAttributes: { fontsize: 8, arrowsize: 0.6 },
};

/** Graphviz has no fonts here. It knows the widths of Courier, which suit any monospace font. */
const measurable = (dot: string) => dot.replace("fontname=monospace", "fontname=Courier");

interface FigureProps {
  title: string;
  view: View;
  /** The node being selected. */
  root?: string;
  /** The node that the current row looks at. */
  current?: string;
}

/** A DAG, drawn and as text, or a block of machine code. */
export function Figure({ title, view, root, current }: FigureProps) {
  const listing = (
    <ol class="listing">
      {view.lines.map((line) => (
        <li>
          <Code text={line} />
        </li>
      ))}
    </ol>
  );
  return (
    <figure>
      <figcaption>{title}</figcaption>
      {view.dot === undefined || view.lines.length > MOST_NODES ? (
        listing
      ) : (
        <>
          <Drawing dot={view.dot} root={root} current={current} />
          <details>
            <summary>
              As text
              <span class="legend" aria-hidden="true">
                <span class="chain">chain</span>
                <span class="glue">glue</span>
              </span>
            </summary>
            {listing}
          </details>
        </>
      )}
    </figure>
  );
}

function Drawing({ dot, root, current }: { dot: string } & Pick<FigureProps, "root" | "current">) {
  const box = useRef<HTMLDivElement>(null);
  const [svg, setSvg] = useState<SVGSVGElement>();
  const [error, setError] = useState<string>();

  useEffect(() => {
    setError(undefined);
    graphviz
      .then((viz) => setSvg(viz.renderSVGElement(measurable(dot), LAYOUT)))
      .catch((failure: unknown) => setError(messageOf(failure)));
  }, [dot]);

  useLayoutEffect(() => {
    if (!svg) return;
    // It may shrink to fit, as long as it stays readable.
    svg.style.minWidth = `${svg.viewBox.baseVal.width * 0.75}px`;
    box.current?.replaceChildren(svg);
  }, [svg]);

  useLayoutEffect(() => {
    for (const node of svg?.querySelectorAll(".node") ?? []) {
      node.classList.toggle("root", node.id === root);
      node.classList.toggle("current", node.id === current);
    }
  }, [svg, root, current]);

  return (
    <>
      {error !== undefined && <Notice level="error">The DAG cannot be drawn: {error}</Notice>}
      <div ref={box} class="drawing" role="img" aria-label="The DAG" hidden={error !== undefined} />
    </>
  );
}

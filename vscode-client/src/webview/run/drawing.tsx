import { instance } from "@viz-js/viz";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { View } from "../../protocol";
import { messageOf } from "../../text";
import { clamp } from "../keys";
import { Code, Notice, reveal } from "../widgets";

const graphviz = instance();

/** Laying out more nodes would hold the page up, and give a drawing that nobody could read. */
const MOST_NODES = 300;

const LAYOUT = {
  graphAttributes: { bgcolor: "transparent", ranksep: 0.4, nodesep: 0.12, pad: 0.06 },
  nodeAttributes: { fontsize: 10, height: 0.4, margin: "0.07,0.05" },
  edgeAttributes: { fontsize: 8, arrowsize: 0.6 },
};

/** A value with many users makes long edges, whose best layout would hold the page up. */
const HASTY = {
  ...LAYOUT,
  graphAttributes: {
    ...LAYOUT.graphAttributes,
    nslimit: 1,
    nslimit1: 1,
    mclimit: 0.1,
    splines: "line",
  },
};
const MOST_EDGES_WITH_CARE = 80;

const layoutOf = (dot: string) =>
  dot.split(" -> ").length > MOST_EDGES_WITH_CARE ? HASTY : LAYOUT;

/** Pixels for each of Graphviz's points. Unasked, a drawing shrinks only while it stays readable. */
const SCALE = { least: 0.05, readable: 1, natural: 4 / 3, most: 3, step: 1.25 };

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
      .then((viz) => setSvg(viz.renderSVGElement(measurable(dot), layoutOf(dot))))
      .catch((failure: unknown) => setError(messageOf(failure)));
  }, [dot]);

  const [zoom, setZoom] = useState<number>();
  useLayoutEffect(() => {
    if (!svg) return;
    const width = (scale: number) => `${svg.viewBox.baseVal.width * scale}px`;
    svg.style.width =
      zoom === undefined
        ? `clamp(${width(SCALE.readable)}, 100%, ${width(SCALE.natural)})`
        : width(zoom);
    if (svg.parentNode !== box.current) box.current?.replaceChildren(svg);
  }, [svg, zoom]);

  const zoomBy = (factor: number) => {
    if (!svg) return;
    const now = svg.getBoundingClientRect().width / svg.viewBox.baseVal.width;
    setZoom(clamp(now * factor, SCALE.least, SCALE.most));
  };
  const fit = () => {
    if (!svg || !box.current) return;
    const { width, height } = svg.viewBox.baseVal;
    const { clientWidth, clientHeight } = box.current;
    setZoom(Math.min(SCALE.natural, 0.95 * Math.min(clientWidth / width, clientHeight / height)));
  };

  useLayoutEffect(() => {
    for (const node of svg?.querySelectorAll(".node") ?? []) {
      node.classList.toggle("root", node.id === root);
      node.classList.toggle("current", node.id === current);
    }
    const followed = svg?.querySelector(".node.current") ?? svg?.querySelector(".node.root");
    if (box.current && followed) reveal(box.current, followed);
  }, [svg, root, current, zoom]);

  return (
    <>
      {error !== undefined && <Notice level="error">The DAG cannot be drawn: {error}</Notice>}
      <div class="zoom">
        <button aria-label="Zoom out" onClick={() => zoomBy(1 / SCALE.step)}>
          −
        </button>
        <button aria-label="Zoom in" onClick={() => zoomBy(SCALE.step)}>
          +
        </button>
        <button onClick={fit}>Fit</button>
      </div>
      <div
        ref={box}
        class="drawing"
        role="img"
        aria-label="The DAG"
        tabIndex={0}
        hidden={error !== undefined}
        onWheel={(event) => {
          if (!event.ctrlKey) return;
          event.preventDefault();
          zoomBy(event.deltaY < 0 ? SCALE.step : 1 / SCALE.step);
        }}
      />
    </>
  );
}

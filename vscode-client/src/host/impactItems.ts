import type { ChangedNode, Impact, SourcePoint } from "../protocol";

/** One line of the Impact view. */
export interface ImpactItem {
  label: string;
  description?: string;
  tooltip?: string;
  icon?: string;
  place?: SourcePoint;
  children?: ImpactItem[];
}

/** The changed functions, each with its nodes, and each of those with what it was and is. */
export function itemsOf({ changes }: Impact): ImpactItem[] {
  return changes.map(({ test, function: name, certain, verdict, nodes }) => ({
    label: name,
    description: `${verdict} · ${test}`,
    icon: nodes.some((node) => node.unselected) ? "error" : certain ? "diff" : "question",
    children: nodes.map((node) => ({
      label: node.node,
      description: `${node.block} ${node.flags}`.trim(),
      children: linesOf(node),
    })),
  }));
}

function linesOf(node: ChangedNode): ImpactItem[] {
  const { oldPattern, newPattern, unselected } = node;
  const lines: ImpactItem[] = [
    { label: `was ${node.old}`, description: oldPattern.place, tooltip: oldPattern.text },
  ];
  if (newPattern) {
    lines.push({
      label: `now ${node.new}`,
      tooltip: `${newPattern.source} -> ${newPattern.result}`,
      ...(newPattern.location && { place: newPattern.location }),
    });
  }
  if (unselected) lines.push({ label: `no pattern selects ${unselected}` });
  return [...lines, ...node.assumptions.map((text) => ({ label: `assuming that ${text}` }))];
}

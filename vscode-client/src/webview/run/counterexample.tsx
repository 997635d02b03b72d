import type { Counterexample, NodeValue } from "../../protocol";
import { Notice, SourceLink } from "../widgets";

/** Shows where a selected pattern's result parts from its source: the value of each node. */
export function WrongResult({ example }: { example: Counterexample }) {
  const inputs = Object.entries(example.inputs).map(([node, value]) => ({ node, value }));
  return (
    <section class="counterexample" aria-label="Counterexample">
      <Notice level="error">
        <b>Wrong result</b> {example.text}. <SourceLink to={example.location} />
      </Notice>
      <div class="sides">
        <Values title="Inputs" values={inputs} />
        <Values title="Source" values={example.source} />
        <Values title="Result" values={example.result} />
      </div>
    </section>
  );
}

function Values({ title, values }: { title: string; values: NodeValue[] }) {
  return values.length === 0 ? null : (
    <table>
      <caption>{title}</caption>
      <tbody>
        {values.map(({ node, value }) => (
          <tr>
            <td>
              <code>{node}</code>
            </td>
            <td>
              <code>{value}</code>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

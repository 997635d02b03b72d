package dev.tdlens.compiler.isel.matcher;

import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.release.MatcherTrait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** One row of a table. */
public record Row(MatcherTable table, int index) {
  private static final int OFFSET_WIDTH = 7;
  private static final int CASES_LISTED = 40;

  public int offset() {
    return table.offset(index);
  }

  public Step step() {
    return table.step(index);
  }

  /** The row that follows in the table. */
  public Row next() {
    return table.row(index + 1);
  }

  /** For a branch row, the next alternative or the end of its group. */
  public Row afterBranch() {
    return table.row(table.afterBranch(index));
  }

  /** The branch row that this row stands under. */
  public Optional<Row> branch() {
    int branch = table.branchOf(index);
    return branch == Rows.NONE ? Optional.empty() : Optional.of(table.row(branch));
  }

  /** How many branch rows it stands under. */
  public int depth() {
    int depth = 0;
    for (int at = table.branchOf(index); at != Rows.NONE; at = table.branchOf(at)) {
      depth++;
    }
    return depth;
  }

  /** The pattern, if this is the last row of an entry; of several {@link #entries}, the first. */
  public Optional<PatternEntry> entry() {
    return entries().stream().findFirst();
  }

  /**
   * For the last row of an entry, its pattern as each hardware mode that shares the row sees it.
   */
  public List<PatternEntry> entries() {
    return step() instanceof BuildStep.Final ? table.entryAt(index).views() : List.of();
  }

  /** For the last row of an entry, its pattern as one hardware mode sees it. */
  public PatternEntry entryIn(int mode) {
    return table.entryAt(index).viewIn(mode);
  }

  /** The last rows of the entries that pass through this row, in order of priority; a view. */
  public List<Row> ends() {
    int branch = step() instanceof Step.Branch ? index : table.branchOf(index);
    return table.endsBetween(
        index, branch == Rows.NONE ? table.rows().size() : table.afterBranch(branch));
  }

  /** The rows that a match takes to get here, from the table's start to this row. */
  public List<Row> path() {
    List<Row> path = new ArrayList<>();
    for (int last = index; last != Rows.NONE; last = table.branchOf(last)) {
      path.add(table.row(last));
      int first = table.branchOf(last) + 1;
      int end = first;
      while (end < last && !(table.step(end) instanceof Step.Branch)) {
        end++;
      }
      while (end > first) {
        path.add(table.row(--end));
      }
    }
    Collections.reverse(path);
    return path;
  }

  /** The row's bytes in LLVM's notation: {@code OPC_CheckOpcode, TARGET_VAL(ISD::ADD),}. */
  public String code() {
    return table.code(index);
  }

  /** What the listing says after the bytes; may be empty. */
  public String comment() {
    if (step() instanceof Step.Branch) {
      return "->" + afterBranch().offset();
    }
    String comment = StepText.comment(step(), table.patterns().target().records());
    if (step() instanceof BuildStep.Machine node
        && !node.slots().isEmpty()
        && table.encoding().has(MatcherTrait.SHARED_OPERAND_LISTS)) {
      return (comment + " Ops = " + StepText.slots(node.slots())).strip();
    }
    return comment;
  }

  /** What the row does, in words. */
  public String meaning() {
    Target target = table.patterns().target();
    return StepText.describe(step(), Def::label, target.types().modes());
  }

  /** If this row opens a switch, the rows that open its cases. It is itself the first of them. */
  public List<Row> cases() {
    List<Row> cases = new ArrayList<>();
    if (step() instanceof Step.Case first && first.place() == 0) {
      for (Row row = this; row.step() instanceof Step.Case; row = row.afterBranch()) {
        cases.add(row);
      }
    }
    return cases;
  }

  /** For one of the {@link #cases}, the opcode or the type that selects it. */
  public String caseLabel() {
    CheckStep test = ((Step.Case) step()).test();
    return test instanceof CheckStep.HasOpcode opcode
        ? opcode.operator().enumerator()
        : ((CheckStep.HasType) test).type().describe(table.patterns().target().types().modes());
  }

  /** The {@link #meaning} for a reader who comes by offset, to whom a first case is its switch. */
  public String explanation() {
    return cases().isEmpty()
        ? meaning()
        : "switch on the node's " + switchedOn() + ", and fail if no case fits: " + caseList();
  }

  /** What it means that llc's match failed here. A switch fails as a whole, at its first row. */
  public String failure() {
    if (!cases().isEmpty()) {
      return "no case fitted the node's " + switchedOn() + "; the cases are " + caseList();
    }
    return step() instanceof Step.Branch ? "none of its alternatives fits the node" : meaning();
  }

  private String switchedOn() {
    return ((Step.Case) step()).test() instanceof CheckStep.HasOpcode ? "opcode" : "type";
  }

  private String caseList() {
    List<Row> cases = cases();
    String listed =
        cases.stream().limit(CASES_LISTED).map(Row::caseLabel).collect(Collectors.joining(", "));
    return cases.size() > CASES_LISTED
        ? listed + " and " + (cases.size() - CASES_LISTED) + " more"
        : listed;
  }

  /** The row as it is listed. An entry's last row has two more lines, for Src and Dst. */
  public String listing() {
    String offset = Integer.toString(offset());
    StringBuilder text = new StringBuilder("/*");
    text.append(" ".repeat(Math.max(0, OFFSET_WIDTH - offset.length()))).append(offset);
    text.append("*/").append(" ".repeat(depth() + 1));
    int indent = text.length();
    text.append(code());
    String comment = comment();
    if (!comment.isEmpty()) {
      text.append(" // ").append(comment);
    }
    if (step() instanceof BuildStep.Final) {
      PatternEntry pattern = table.entryAt(index);
      String margin = "\n" + " ".repeat(indent);
      text.append(margin).append("// Src: ").append(table.patterns().print(pattern.source()));
      text.append(" - Complexity = ").append(pattern.priority().complexity());
      text.append(margin).append("// Dst: ").append(table.patterns().print(pattern.result()));
    }
    return text.toString();
  }
}

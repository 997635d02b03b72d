package dev.tdlens.compiler.isel.run.dump;

import dev.tdlens.compiler.dag.Dag;
import dev.tdlens.compiler.dag.Detail;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.isel.run.input.InputException;
import dev.tdlens.compiler.isel.run.select.CppChecks;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.ValueType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;

/** Links the lines of one stage into a DAG. */
final class DumpDag {
  private final List<DumpLine> lines;
  private final CppChecks backend;
  private final DumpVocabulary vocabulary;
  private final Dag dag;
  private final Map<String, Node> defined = new LinkedHashMap<>();

  /** The stand-ins for values whose lines were cut, by reference. */
  private final Map<String, Edge> missing = new LinkedHashMap<>();

  DumpDag(List<DumpLine> lines, CppChecks backend, DumpVocabulary vocabulary) {
    this.lines = lines;
    this.backend = backend;
    this.vocabulary = vocabulary;
    dag = new Dag(backend.target());
  }

  /**
   * The tree under its first line. Older releases list each constant again, on a line of its own.
   */
  Dag buildTree() {
    linkAll();
    keepResults(defined.values().iterator().next());
    return dag;
  }

  /** The DAG whose results are the nodes that nothing uses. */
  Dag build() {
    linkAll();
    for (Node node : defined.values()) {
      if (node.users().isEmpty() && !node.is(Isd.ENTRY_TOKEN)) {
        keepResults(node);
      }
    }
    if (defined.size() == 1) {
      // The entry alone is a block that does nothing.
      defined.values().stream().filter(node -> node.is(Isd.ENTRY_TOKEN)).forEach(this::keepResults);
    }
    if (dag.roots().isEmpty()) {
      throw new InputException(
          "every node of the dump is an operand of another, so it has no root.");
    }
    return dag;
  }

  private void keepResults(Node node) {
    for (int i = 0; i < node.types().size(); i++) {
      dag.addRoot(node.result(i));
    }
  }

  private void linkAll() {
    reserveNumbers();
    Map<Node, DumpLine> origins = new LinkedHashMap<>();
    for (DumpLine line : lines) {
      if (!defined.containsKey(line.label())) {
        Node node =
            dag.addNumbered(
                numberOf(line.label()),
                vocabulary.opcodeOf(line),
                vocabulary.typesOf(line),
                List.of(),
                Detail.NONE);
        defined.put(line.label(), node);
        origins.put(node, line);
      }
    }
    origins.forEach(this::link);
  }

  List<String> notes() {
    return missing.isEmpty()
        ? List.of()
        : List.of(
            "The dump does not define "
                + String.join(", ", missing.keySet())
                + ", so each is taken as an input, with a guessed type.");
  }

  private void reserveNumbers() {
    for (DumpLine line : lines) {
      dag.reserveIds(line.label().startsWith("t") ? numberOf(line.label()) : 0);
      for (String operand : line.operands()) {
        Matcher reference = DumpLine.REFERENCE.matcher(operand);
        if (reference.matches() && operand.startsWith("t")) {
          dag.reserveIds(numberOf(reference.group(1)));
        }
      }
    }
  }

  /** A release build of {@code llc} names nodes by address; those get fresh numbers. */
  private int numberOf(String label) {
    return label.startsWith("t") ? Integer.parseInt(label.substring(1)) : dag.nextId();
  }

  private void link(Node node, DumpLine line) {
    List<Edge> operands = new ArrayList<>();
    for (String text : line.operands()) {
      operands.add(operand(text, node, operands.size(), line));
    }
    vocabulary.renumberIntrinsic(line, operands, dag);
    dag.morph(
        node,
        node.opcode(),
        node.types(),
        operands,
        vocabulary.detailOf(line, node.opcode(), node.types(), operands));
  }

  private Edge operand(String text, Node user, int position, DumpLine line) {
    Matcher reference = DumpLine.REFERENCE.matcher(text);
    if (!reference.matches()) {
      DumpLine inline =
          DumpLine.parseInline(text)
              .orElseThrow(
                  () ->
                      new InputException(
                          "cannot read the operand '" + text + "' of " + line.label() + "."));
      Opcode opcode = vocabulary.opcodeOf(inline);
      List<ValueType> types = vocabulary.typesOf(inline);
      return dag.leaf(opcode, types.get(0), vocabulary.detailOf(inline, opcode, types, List.of()));
    }
    Node node = defined.get(reference.group(1));
    int result = reference.group(2) == null ? 0 : Integer.parseInt(reference.group(2));
    if (node == null) {
      ValueType type = guessType(user, position, line);
      return missing.computeIfAbsent(text, name -> standIn(reference.group(1), name, type));
    } else if (result >= node.types().size()) {
      throw new InputException(
          line.label() + " uses " + text + ", but that node has no such result.");
    }
    return node.result(result);
  }

  private ValueType guessType(Node user, int position, DumpLine line) {
    List<String> operands = line.operands();
    ValueType first = user.types().get(0);
    if (user.is(Isd.TOKEN_FACTOR)
        || (position == 0 && user.types().stream().anyMatch(t -> t.is("Other")))) {
      return backend.type("Other");
    } else if (position == operands.size() - 1 && vocabulary.takesGlue(user.opcode(), position)) {
      return backend.type("Glue");
    }
    // An access ends with its offset, which has the type of its address.
    return first.bits() == 0 || user.is(Isd.LOAD)
        ? DumpLine.parseInline(operands.get(operands.size() - 1))
            .map(last -> vocabulary.typesOf(last).get(0))
            .filter(ValueType::isScalarInteger)
            .orElseGet(backend::pointerType)
        : first;
  }

  private Edge standIn(String label, String reference, ValueType type) {
    boolean numberIsFree =
        missing.keySet().stream().noneMatch(other -> (other + ":").startsWith(label + ":"));
    int number = numberIsFree ? numberOf(label) : dag.nextId();
    Detail name = new Detail.Argument(reference.replace(':', '_'));
    return dag.addNumbered(number, Isd.COPY_FROM_REG, List.of(type), List.of(), name).result(0);
  }
}

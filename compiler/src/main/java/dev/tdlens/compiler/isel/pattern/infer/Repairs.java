package dev.tdlens.compiler.isel.pattern.infer;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Diagnostic.Edit;
import dev.tdlens.compiler.diagnostic.Diagnostic.Fix;
import dev.tdlens.compiler.diagnostic.Spelling;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.OperandType;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.machine.type.HardwareMode;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.machine.type.TypeSystem;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.text.Span;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** Errors that come with a repair, which is offered only where the node stands as it was read. */
public final class Repairs {
  private static final int MAX_CASTS = 4;

  private Repairs() {}

  /** Rejects a node that has several types left. */
  public static Rejection ambiguous(DraftNode node, Compilation work) {
    TypeSet types =
        Arrays.stream(node.types).filter(TypeSet::isAmbiguous).findFirst().orElseThrow();
    int mode = 0;
    while (types.in(mode).size() < 2) {
      mode++;
    }
    List<String> casts = types.in(mode).stream().limit(MAX_CASTS).map(Repairs::defName).toList();
    String message =
        "%s may be %s, and a pattern needs one type. Choose with a cast, such as (%s ...)."
            .formatted(node, Cause.words(types, work), casts.get(0));
    Diagnostic error = work.error("ambiguous-type", message, node.span);
    for (Fix fix : castsOf(node, casts)) {
      error = error.withFix(fix);
    }
    return new Rejection(error);
  }

  /**
   * Casts for the innermost node of a tree that nothing gives a type: to the types of the class
   * that it is copied to, or else to the legal ones.
   */
  public static List<Fix> untyped(DraftNode node, Compilation work) {
    for (DraftNode child : node.children) {
      if (lacksType(child)) {
        return untyped(child, work);
      }
    }
    Def registerClass =
        node.head().equals("COPY_TO_REGCLASS")
                && node.children.length == 2
                && node.children[1].symbol instanceof Symbol.Defined named
            ? OperandType.registerClassOf(named.def())
            : null;
    TypeSystem types = work.target.types();
    TypeSet fitting = registerClass == null ? types.legal() : types.heldBy(registerClass);
    return castsOf(
        node,
        fitting.in(HardwareMode.DEFAULT).stream().limit(MAX_CASTS).map(Repairs::defName).toList());
  }

  private static boolean lacksType(DraftNode tree) {
    return !Arrays.stream(tree.types).allMatch(TypeSet::isPossible)
        || Arrays.stream(tree.children).anyMatch(Repairs::lacksType);
  }

  private static List<Fix> castsOf(DraftNode node, List<String> types) {
    if (node.types.length != 1 || !node.fillsSpan || (node.name != null && !isPlain(node))) {
      return List.of();
    }
    Span start = within(node.span, node.span.start(), node.span.start());
    Edit close = new Edit(within(node.span, node.span.end(), node.span.end()), ")");
    return types.stream()
        .map(
            type ->
                new Fix(
                    "Cast to " + type, false, List.of(new Edit(start, "(" + type + " "), close)))
        .toList();
  }

  /** Adds the repair that removes the first of a node's operands, if all were written together. */
  static Diagnostic withoutFirstOperand(Diagnostic error, DraftNode node) {
    Span first = node.children[0].argumentSpan;
    Span second = node.children[1].argumentSpan;
    if (!node.fillsSpan
        || !isInside(first, node.span)
        || !isInside(second, node.span)
        || first.end() > second.start()) {
      return error;
    }
    Edit removal = new Edit(within(first, first.start(), second.start()), "");
    return error.withFix(new Fix("Remove the first operand", false, List.of(removal)));
  }

  /** Explains an operand too many by an output that the source lacks, as a store does. */
  public static Rejection ofStoredOutput(Rejection rejection, DraftNode source, DraftNode result) {
    Diagnostic error = rejection.diagnostic();
    if (!error.code().equals("wrong-operand-count")
        || source.types.length > 0
        || !(result.symbol instanceof Instruction instruction)
        || instruction.outputCount() != 1
        || instruction.operands().size() != result.children.length) {
      return rejection;
    }
    Diagnostic explained =
        error.saying(
            " Its $%s is in outs, but the source yields no value. An operand that is read belongs in ins."
                .formatted(instruction.operands().get(0).name()));
    return new Rejection(
        outputAsInput(instruction).stream().findFirst().map(explained::withFix).orElse(explained));
  }

  /** Moves an instruction's only output to its inputs, if its def spells out both lists. */
  public static List<Fix> outputAsInput(Instruction instruction) {
    Def def = instruction.def();
    Instruction.Operand output = instruction.operands().get(0);
    String text = output.type().def().name() + ":$" + output.name();
    Span outs = def.dag("OutOperandList").span();
    DagValue ins = def.dag("InOperandList");
    if (def.locations().size() > 1
        || ins.size() == 0
        || outs.end() - outs.start() != ("(outs " + text + ")").length()
        || !outs.anchor().equals(def.span().anchor())
        || !ins.span().anchor().equals(outs.anchor())
        || !isInside(ins.argumentSpan(0), ins.span())) {
      return List.of();
    }
    int first = ins.argumentSpan(0).start();
    List<Edit> edits =
        List.of(new Edit(outs, "(outs)"), new Edit(within(outs, first, first), text + ", "));
    return List.of(new Fix("Move $" + output.name() + " to ins", false, edits));
  }

  private static boolean isInside(Span inner, Span outer) {
    return inner.anchor().equals(outer.anchor())
        && outer.start() < inner.start()
        && inner.end() < outer.end();
  }

  private static String defName(ValueType type) {
    return type.is("Untyped") ? type.name().toLowerCase(Locale.ROOT) : type.name();
  }

  /**
   * Adds a hint to an error about a node's name, if another name is close to it or the only one.
   */
  public static Diagnostic misnamed(
      Diagnostic error, DraftNode node, Collection<String> candidates) {
    List<String> known = Names.written(candidates);
    String meant =
        known.size() == 1 ? known.get(0) : Spelling.closest("$" + node.name, known).orElse(null);
    if (meant == null) {
      return known.isEmpty() ? error : error.saying(" There are " + String.join(", ", known) + ".");
    }
    Diagnostic hinted = error.saying(" Did you mean '" + meant + "'?");
    if (!isPlain(node)) {
      return hinted;
    }
    Span name = within(node.span, node.span.end() - ("$" + node.name).length(), node.span.end());
    return hinted.withFix(
        new Fix("Change to '" + meant + "'", false, List.of(new Edit(name, meant))));
  }

  /**
   * Whether the node's place holds just {@code $name} or {@code Def:$name}, going by its length.
   */
  private static boolean isPlain(DraftNode node) {
    String head = node.symbol == Symbol.Wildcard.ANY ? "" : node.head() + ":";
    return node.name != null
        && node.span.end() - node.span.start() == (head + "$" + node.name).length();
  }

  private static Span within(Span outer, int start, int end) {
    return new Span(outer.anchor(), start, end);
  }
}

package dev.tdlens.compiler.isel.pattern.read;

import dev.tdlens.compiler.isel.pattern.infer.Compilation;
import dev.tdlens.compiler.isel.pattern.infer.DraftNode;
import dev.tdlens.compiler.isel.pattern.infer.Narrowing;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.Fragment;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.Intrinsic;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.Transform;
import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.BitsValue;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.IntValue;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.UnsetValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.grammar.text.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns dag values into trees, with casts applied and fragments still in place. */
public final class TreeReader {
  /** The nodes that a result may name, because they stand for operands. */
  private static final Set<String> OPERAND_NODES =
      Set.of(
          "imm",
          "timm",
          "fpimm",
          "tglobaltlsaddr",
          "tconstpool",
          "tjumptable",
          "tframeindex",
          "texternalsym",
          "tblockaddress",
          "tglobaladdr",
          "bb",
          "vt",
          "mcsym");

  private record ComplexOperand(Def pattern, int index) {}

  private final Compilation work;
  private final boolean isSource;
  private final Map<String, ComplexOperand> complexOperands = new HashMap<>();

  private TreeReader(Compilation work, boolean isSource) {
    this.work = work;
    this.isSource = isSource;
  }

  public static TreeReader ofSources(Compilation work) {
    return new TreeReader(work, true);
  }

  public static TreeReader ofResults(Compilation work) {
    return new TreeReader(work, false);
  }

  /** Reads a whole tree; the place serves where the value does not know its own. */
  public DraftNode read(Value tree, Span place) {
    return read(tree, null, place, 0);
  }

  DraftNode readArgument(DagValue dag, int index) {
    return argument(dag, index, 0);
  }

  private DraftNode argument(DagValue dag, int index, int depth) {
    Span place = dag.argumentSpan(index);
    DraftNode node = read(dag.argument(index), dag.argumentName(index), place, depth + 1);
    node.argumentSpan = place;
    Def loop = node.symbol instanceof Fragment used ? work.fragments.loopIn(used) : null;
    if (loop != null && !work.def.isA("PatFrags") && !isSet(dag)) {
      String message =
          "The fragment '%s' uses itself, so it expands to nothing and %s yields no value. Write the nesting out.";
      throw new Rejection(
          Rejection.error(loop, "bad-fragment", message.formatted(loop.name(), node), loop.span())
              .withRelated("used here", node.span));
    }
    return node;
  }

  private static boolean isSet(DagValue dag) {
    return dag.operator() instanceof Def head && head.isNamed("set");
  }

  private DraftNode read(Value value, @Nullable String label, Span place, int depth) {
    String name = label == null || label.isEmpty() ? null : label;
    if (value instanceof DagValue dag) {
      work.checkDepth(depth, dag.span());
      return dag(dag, name, depth);
    }
    DraftNode node;
    if (value instanceof Def def) {
      node = bareDef(def, place);
    } else if (value == UnsetValue.UNSET) {
      if (name == null) {
        throw reject("'?' needs a $name here.", place);
      }
      node = work.leaf(Symbol.Wildcard.ANY, place);
    } else {
      node = work.leaf(new Symbol.Literal(integer(value, place)), place);
      if (name != null) {
        throw reject("A constant cannot have a name. Remove ':$" + name + "'.", place);
      }
    }
    node.name = name;
    return node;
  }

  private long integer(Value value, Span place) {
    if (value instanceof IntValue number) {
      return number.value();
    } else if (value instanceof BitValue bit) {
      return bit.value() ? 1 : 0;
    } else if (value instanceof BitsValue bits && bits.toLong().isPresent()) {
      return bits.toLong().getAsLong();
    }
    throw reject("A pattern holds dags, defs and integers, but not " + value + ".", place);
  }

  private DraftNode bareDef(Def def, Span place) {
    Symbol.Defined symbol = work.target.classify(def);
    if (symbol instanceof SdNode || symbol instanceof Fragment) {
      return operator(symbol, DraftNode.NONE, place);
    } else if (symbol instanceof ComplexPattern) {
      return work.leaf(symbol, place);
    }
    Atom atom = symbol instanceof Atom plain ? plain : work.target.classifyAsLeaf(def);
    if (atom.kind() == Atom.Kind.OTHER) {
      String advice = symbol instanceof Atom ? "" : " As an operator it needs parentheses.";
      throw reject("'" + def.name() + "' cannot be a leaf of a pattern." + advice, place);
    }
    return work.leaf(atom, place);
  }

  private DraftNode dag(DagValue dag, @Nullable String name, int depth) {
    if (dag.operator() instanceof ListValue types) {
      return cast(dag, types.elements(), name, depth);
    }
    if (!(dag.operator() instanceof Def def)) {
      throw reject("'" + dag.operator() + "' cannot be an operator of a pattern.", dag.span());
    }
    Symbol.Defined symbol = work.target.classify(def);
    if (symbol instanceof Atom atom && atom.kind() == Atom.Kind.VALUE_TYPE) {
      return cast(dag, List.of(def), name, depth);
    }
    int first = symbol instanceof Intrinsic ? 1 : 0;
    DraftNode[] children = new DraftNode[first + dag.size()];
    if (symbol instanceof Intrinsic) {
      children[0] = work.leaf(symbol, dag.span());
    }
    for (int i = 0; i < dag.size(); i++) {
      children[first + i] = argument(dag, i, depth);
    }
    DraftNode node = operator(symbol, children, dag.span());
    node.name = dag.name() != null ? dag.name() : name;
    return node;
  }

  private DraftNode cast(DagValue dag, List<Value> types, @Nullable String name, int depth) {
    if (dag.size() != 1) {
      String message = "A cast takes 1 operand, but has " + dag.size() + ".";
      throw work.reject("wrong-operand-count", message, dag.span());
    }
    if (name != null) {
      throw reject("A cast cannot have a name. Put ':$" + name + "' on its operand.", dag.span());
    }
    DraftNode operand = argument(dag, 0, depth);
    if (types.isEmpty() || types.size() != operand.types.length) {
      String message = "%s yields %d values, but the cast gives %d types.";
      throw reject(message.formatted(operand, operand.types.length, types.size()), dag.span());
    }
    Narrowing narrowing = new Narrowing(work, true);
    for (int i = 0; i < types.size(); i++) {
      if (!(types.get(i) instanceof Def type && work.target.classify(type) instanceof Atom atom)
          || atom.kind() != Atom.Kind.VALUE_TYPE) {
        throw reject("'" + types.get(i) + "' is not a value type.", dag.span());
      }
      narrowing.cast(operand, i, atom.types(), dag.span());
    }
    return operand;
  }

  private DraftNode operator(Symbol.Defined symbol, DraftNode[] children, Span span) {
    checkSide(symbol, span);
    int values = work.fragments.valueCount(symbol, work);
    if (symbol instanceof Intrinsic intrinsic) {
      SdNode carrier = work.target.findNode(intrinsic.nodeName());
      if (carrier == null) {
        throw reject("Intrinsics need the SDNode '" + intrinsic.nodeName() + "'.", span);
      }
      return work.operator(carrier, children, values, span);
    }
    if (symbol instanceof ComplexPattern) {
      checkComplexOperands(symbol.def(), children);
    }
    return work.operator(symbol, children, values, span);
  }

  private void checkSide(Symbol.Defined symbol, Span span) {
    if (symbol instanceof Atom atom
        && atom.kind() != Atom.Kind.SET
        && atom.kind() != Atom.Kind.IMPLICIT) {
      throw reject("'" + symbol.name() + "' cannot be an operator of a pattern.", span);
    }
    if (isSource && (symbol instanceof Instruction || symbol instanceof Transform)) {
      throw reject("'" + symbol.name() + "' can stand in a result, but cannot be matched.", span);
    }
    if (!isSource
        && (symbol instanceof Intrinsic
            || (symbol instanceof SdNode && !OPERAND_NODES.contains(symbol.name())))) {
      String message = "'%s' can be matched, but a result is made of instructions.";
      throw reject(message.formatted(symbol.name()), span);
    }
  }

  private void checkComplexOperands(Def pattern, DraftNode[] operands) {
    for (int i = 0; i < operands.length; i++) {
      String name = operands[i].name;
      if (name == null) {
        throw reject("Each operand of a complex pattern needs a $name.", operands[i].span);
      }
      ComplexOperand earlier = complexOperands.put(name, new ComplexOperand(pattern, i));
      if (earlier != null && (earlier.index != i || !earlier.pattern.equals(pattern))) {
        String message = "$%s is already operand %d of the complex pattern '%s'.";
        throw reject(
            message.formatted(name, earlier.index + 1, earlier.pattern.name()), operands[i].span);
      }
    }
  }

  private Rejection reject(String message, Span place) {
    return work.reject("bad-pattern", message, place);
  }
}

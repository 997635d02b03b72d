package dev.tdlens.compiler.isel.pattern.infer;

import dev.tdlens.compiler.machine.Fragment;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.Intrinsic;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.grammar.text.Span;
import org.jspecify.annotations.Nullable;

/**
 * A constraint on a type, in words, and where it was written.
 *
 * <p>Inference names a constraint cheaply, by a node and a rule: the index of one of its operator's
 * type constraints, instruction operands or intrinsic parameters, or one of the constants here.
 *
 * @param route how the type got here from the value that the constraint is on; empty if it is here
 */
public record Cause(String claim, Span span, String route) {
  /** The rule that a leaf, or an operator's result, has the type that its def gives it. */
  static final int OWN_TYPE = -1;

  public static final int SAME_NAME = -2;
  public static final int SAME_ROOT = -3;
  public static final int SAME_NODE = -4;

  Cause(String claim, Span span) {
    this(claim, span, "");
  }

  static String words(TypeSet types, Compilation work) {
    return types.describe(work.target.types().modes());
  }

  /** The causes of the types that a node brings with it out of a fragment. */
  public static @Nullable Cause[] ofFragment(DraftNode node, Fragment fragment, Compilation work) {
    @Nullable Cause[] causes = new Cause[node.types.length];
    for (int i = 0; i < causes.length; i++) {
      String claim = "the fragment '" + fragment.name() + "' allows " + words(node.types[i], work);
      causes[i] = node.types[i].isUnknown() ? null : new Cause(claim, fragment.def().span());
    }
    return causes;
  }

  /** A node's rule, which allows some types. */
  static Cause of(DraftNode node, int rule, String allowed) {
    Intrinsic called = node.intrinsic();
    if (called != null) {
      String part = rule == OWN_TYPE ? "the result" : "parameter " + (rule + 1);
      return new Cause(part + " of '" + called.name() + "' is " + allowed, called.def().span());
    } else if (node.symbol instanceof SdNode sdNode) {
      return new Cause(constraint(sdNode, rule) + " allows " + allowed, sdNode.def().span());
    } else if (node.symbol instanceof Instruction instruction) {
      return ofInstruction(instruction, rule, allowed);
    } else if (node.symbol instanceof Symbol.Literal) {
      return new Cause("a literal is " + allowed, node.span);
    }
    return new Cause(node + " is " + allowed, node.span);
  }

  private static Cause ofInstruction(Instruction instruction, int rule, String allowed) {
    String owner = " of '" + instruction.name() + "' is " + allowed;
    if (rule == OWN_TYPE) {
      return new Cause("the implicit result" + owner, instruction.def().span());
    }
    Instruction.Operand operand = instruction.operands().get(rule);
    return new Cause("operand $" + operand.name() + owner, operand.span());
  }

  static String constraint(SdNode node, int rule) {
    return node.constraints().get(rule).notation() + " of '" + node.name() + "'";
  }

  /** The same constraint, as seen from a value that a node's rule gives the same type. */
  Cause sharedBy(DraftNode node, int rule) {
    String link =
        switch (rule) {
          case SAME_NODE -> route;
          case SAME_NAME -> " (through the name $" + node.name + ")";
          case SAME_ROOT -> " (the source and the result have the same type)";
          default ->
              " (through "
                  + (node.symbol instanceof SdNode sdNode ? constraint(sdNode, rule) : node)
                  + ")";
        };
    return new Cause(claim, span, link);
  }

  @Override
  public String toString() {
    return claim + route;
  }
}

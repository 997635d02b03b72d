package dev.tdlens.compiler.isel.pattern.expand;

import dev.tdlens.compiler.isel.pattern.infer.Compilation;
import dev.tdlens.compiler.isel.pattern.infer.DraftNode;
import dev.tdlens.compiler.isel.pattern.infer.Names;
import dev.tdlens.compiler.isel.pattern.tree.PredicateCall;
import dev.tdlens.compiler.isel.pattern.tree.Symbols;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.Intrinsic;
import dev.tdlens.compiler.machine.NodeProperty;
import dev.tdlens.compiler.machine.OperandPairing;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.Transform;
import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.record.Def;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Rejects a well-typed source and result for which LLVM still cannot make a matcher. */
final class EntryChecks {
  private final Compilation work;

  EntryChecks(Compilation work) {
    this.work = work;
  }

  void check(DraftNode source, DraftNode result) {
    if (source.symbol instanceof ComplexPattern complex && complex.roots().isEmpty()) {
      String message = "As the root of a source, '%s' needs a list of the opcodes that it matches.";
      throw reject(message.formatted(complex.name()), source);
    }
    checkNames(source, result);
    checkMatchable(source, new HashSet<>());
    checkBuildable(result);
  }

  private void checkNames(DraftNode source, DraftNode result) {
    Map<String, List<DraftNode>> bound = new LinkedHashMap<>();
    Map<String, List<DraftNode>> used = new LinkedHashMap<>();
    Names.collect(source, bound);
    Names.collect(result, used);
    used.forEach(
        (name, nodes) -> {
          if (!bound.containsKey(name)) {
            String message =
                "One alternative of the source, " + source + ", binds no $" + name + ".";
            throw work.reject("unbound-name", message, nodes.get(0).span);
          }
        });
    bound.forEach(
        (name, nodes) -> {
          if (nodes.size() == 1 && !used.containsKey(name)) {
            String message =
                "The result never uses $" + name + ". Use it, or match it with srcvalue.";
            throw work.reject("unused-name", message, nodes.get(0).span);
          }
        });
  }

  /** A repeated name is only compared, and a complex pattern's operands are only named. */
  private void checkMatchable(DraftNode node, Set<String> seen) {
    if (node.name != null && !seen.add(node.name)) {
      return;
    }
    for (PredicateCall call : node.annotations.predicates()) {
      String flaw = call.predicate().flaw();
      if (flaw != null) {
        Def fragment = call.predicate().def();
        String message = "The predicate of '" + fragment.name() + "' is malformed. " + flaw;
        throw new Rejection(fragment, "bad-fragment", message, fragment.span());
      }
    }
    if (node.symbol instanceof Atom atom) {
      checkMatchable(node, atom);
    } else if (node.symbol instanceof SdNode operator) {
      checkCommutable(node, operator);
      for (DraftNode child : node.children) {
        checkMatchable(child, seen);
      }
    } else if (node.symbol instanceof ComplexPattern && node.leaf && node.name == null) {
      throw reject("A complex pattern needs a name, as in " + node.head() + ":$x.", node);
    } else if (node.symbol instanceof Instruction || node.symbol instanceof Transform) {
      throw reject(node + " can stand in a result, but cannot be matched.", node);
    }
  }

  private void checkCommutable(DraftNode node, SdNode operator) {
    Intrinsic called = node.intrinsic();
    boolean commutes =
        called == null ? operator.has(NodeProperty.COMMUTATIVE) : called.isCommutative();
    if (commutes && node.children.length < (called == null ? 2 : 3)) {
      Def def = called == null ? operator.def() : called.def();
      String message =
          "'%s' is declared commutative but has no two operands to swap, which crashes llvm-tblgen. Remove %s."
              .formatted(def.name(), called == null ? "SDNPCommutative" : "Commutative");
      throw new Rejection(
          Rejection.error(def, "bad-node", message, def.span())
              .withRelated("matched here", node.span));
    }
  }

  private void checkMatchable(DraftNode leaf, Atom atom) {
    switch (atom.kind()) {
      case OPERAND -> {
        String message =
            ("'%s' is a plain Operand, which says how to print and encode a value but not what to"
                    + " match. Match with imm, timm, a register class or an ImmLeaf here.")
                .formatted(atom.name());
        throw new Rejection(
            work.error("operand-as-source-leaf", message, leaf.span)
                .withRelated("the operand", atom.def().span()));
      }
      case NODE, ZERO_REGISTER, UNDEF_TIED_INPUT, SET, IMPLICIT ->
          throw reject("'" + atom.name() + "' cannot be matched. Use a class or a type.", leaf);
      case VALUE_TYPE -> {
        if (leaf.name == null && atom.types().single() == null) {
          throw reject("A type that depends on the mode cannot be matched as an operand.", leaf);
        }
      }
      default -> {}
    }
  }

  /** A named node is taken from the source, whatever stands below it. */
  private void checkBuildable(DraftNode node) {
    if (node.name != null) {
      return;
    }
    if (node.symbol instanceof Instruction instruction) {
      checkDefaults(node, instruction);
    }
    if (node.symbol instanceof Instruction || node.symbol instanceof Transform) {
      for (DraftNode child : node.children) {
        if (child.types.length == 0) {
          throw reject(child + " yields no value to use as an operand.", child);
        }
        checkBuildable(child);
      }
    } else if (node.symbol instanceof Atom atom && atom.def().isA("RegisterByHwMode")) {
      throw reject("A result cannot name a register that depends on the hardware mode.", node);
    } else if (!Symbols.isConstantOperand(node.symbol)) {
      throw reject("A result cannot make " + node + ". Give it the name of a matched node.", node);
    }
  }

  /** A default that cannot be emitted is an error only once a pattern needs it. */
  private void checkDefaults(DraftNode node, Instruction instruction) {
    OperandPairing pairing = node.pairWith(instruction);
    while (pairing.next()) {
      if (pairing.takesDefault()) {
        work.fragments.requireEmittableDefault(pairing.operand().type().def(), work.target);
      }
    }
  }

  private Rejection reject(String message, DraftNode node) {
    return work.reject("bad-pattern", message, node.span);
  }
}

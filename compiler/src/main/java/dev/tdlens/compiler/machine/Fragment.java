package dev.tdlens.compiler.machine;

import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.compiler.release.LlvmRelease;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@code PatFrags} def: a macro for one or several trees. Compiled patterns hold only its
 * expansion.
 *
 * @param predicate what it asks of the root of each tree
 * @param transform what it applies to a matched root that becomes an operand
 * @param isOutput whether it is an {@code OutPatFrag}
 */
public record Fragment(
    Def def,
    List<String> parameters,
    List<Value> alternatives,
    @Nullable NodePredicate predicate,
    @Nullable Transform transform,
    boolean isOutput)
    implements Symbol.Defined {

  static Fragment read(Def def, LlvmRelease release) {
    List<String> parameters = parameters(def);
    Def transform = def.def("OperandTransform");
    String code = transform.string("XFormFunction");
    return new Fragment(
        def,
        parameters,
        def.list("Fragments").elements(),
        NodePredicate.read(def, parameters, release),
        code.isEmpty() ? null : new Transform(transform, code),
        def.isA("OutPatFrag"));
  }

  private static List<String> parameters(Def def) {
    DagValue list = def.dag("Operands");
    if (!(list.operator() instanceof Def head
        && (head.isNamed("ops") || head.isNamed("ins") || head.isNamed("outs")))) {
      String message = "A fragment's operands are listed as (ops node:$a, ...).";
      throw new Rejection(def, "bad-fragment", message, list.span());
    }
    List<String> names = new ArrayList<>();
    for (int i = 0; i < list.size(); i++) {
      String name = list.argumentName(i);
      if (name == null || !(list.argument(i) instanceof Def type && type.isNamed("node"))) {
        String message = "Each operand of a fragment is written node:$name.";
        throw new Rejection(def, "bad-fragment", message, list.argumentSpan(i));
      }
      if (names.contains(name)) {
        String message = "The fragment already has an operand $" + name + ".";
        throw new Rejection(def, "bad-fragment", message, list.argumentSpan(i));
      }
      names.add(name);
    }
    return List.copyOf(names);
  }

  @Override
  public int hashCode() {
    return def.hashCode();
  }
}

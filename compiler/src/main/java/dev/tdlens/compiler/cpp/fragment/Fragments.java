package dev.tdlens.compiler.cpp.fragment;

import static dev.tdlens.compiler.cpp.value.CppValue.Opaque.UNKNOWN;

import dev.tdlens.compiler.cpp.interpret.CppInterpreter;
import dev.tdlens.compiler.cpp.interpret.CppProgram;
import dev.tdlens.compiler.cpp.value.Choice;
import dev.tdlens.compiler.cpp.value.CppValue;
import dev.tdlens.compiler.cpp.value.Int;
import dev.tdlens.compiler.cpp.value.TypeValue;
import dev.tdlens.compiler.dag.Detail;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.logic.IntegerSet;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.StringValue;
import dev.tdlens.grammar.cpp.CppReader;
import dev.tdlens.grammar.cpp.CppStatement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The meaning of the code in {@code PatFrags} and {@code SDNodeXForm} defs. Built-in checks such as
 * {@code IsLoad}, and the fragments that a fragment is made of, are the caller's business.
 */
public final class Fragments {
  private static final int MAX_STEPS = 5_000;

  /**
   * A constant that a transform makes in some subtargets.
   *
   * @param type the name of its type, if that can be read
   */
  public record Made(Condition when, long value, @Nullable String type) {}

  private final CppProgram backend;
  private final Map<String, CppStatement> bodies = new ConcurrentHashMap<>();
  private final Map<List<String>, IntegerSet> sets = new ConcurrentHashMap<>();
  private final Map<List<Number>, IntegerSet> singles = new ConcurrentHashMap<>();

  public Fragments(CppProgram backend) {
    this.backend = backend;
  }

  /** Every constant of a type. */
  public IntegerSet any(ValueType type) {
    return sets.computeIfAbsent(List.of(type.name()), key -> setOf(fits(type)));
  }

  /** The one constant that a value becomes in a type. */
  public IntegerSet only(long value, ValueType type) {
    return singles.computeIfAbsent(
        List.of(value, widthOf(type)),
        key -> setOf(immediate().isEqualTo(Int.of(value, widthOf(type), true))));
  }

  /** The constants of a type that a fragment's code accepts. */
  public IntegerSet accepted(Def fragment, ValueType type) {
    return sets.computeIfAbsent(
        List.of(code(fragment), subject(fragment), type.name()),
        key -> setOf(fits(type).and(accepts(fragment, anyConstant(type)))));
  }

  /** The constants of a type whose image under a transform a fragment's code accepts. */
  public IntegerSet acceptedAfter(Def transform, ValueType type, Def fragment) {
    return sets.computeIfAbsent(
        List.of(text(transform, "XFormFunction"), code(fragment), subject(fragment), type.name()),
        key -> {
          Condition accepted = Condition.FALSE;
          for (Choice.Case image : Choice.casesOf(transformed(transform, anyConstant(type)))) {
            accepted = accepted.or(image.when().and(accepts(fragment, image.value())));
          }
          return setOf(fits(type).and(accepted));
        });
  }

  /** Where a fragment's code accepts a node, given the values of the fragment's parameters. */
  public Condition accepts(Def fragment, Edge node, List<Edge> operands) {
    List<CppValue> values = operands.stream().<CppValue>map(NodeObject::new).toList();
    return accepts(fragment, new NodeObject(node), new CppValue.Items(values));
  }

  /** What a transform makes of a node. Subtargets in which that is unknown are left out. */
  public List<Made> transform(Def transform, Edge node) {
    List<Made> made = new ArrayList<>();
    for (Choice.Case each : Choice.casesOf(transformed(transform, new NodeObject(node)))) {
      ConstantObject constant = constantIn(each.value());
      if (constant != null && constant.bits().isConstant()) {
        String type = constant.type() instanceof TypeValue known ? known.type().name() : null;
        made.add(new Made(each.when(), constant.signExtended().value(), type));
      }
    }
    return made;
  }

  /**
   * The 64 bits of what a transform makes of any constant of a type, over that constant's bits.
   * Empty if it cannot be read in all of some subtargets.
   */
  public Optional<List<Condition>> imageOf(Def transform, ValueType type, Condition subtargets) {
    List<Condition> bits = new ArrayList<>(Collections.nCopies(Long.SIZE, Condition.FALSE));
    for (Choice.Case each : Choice.casesOf(transformed(transform, anyConstant(type)))) {
      if (each.value() instanceof ConstantObject constant) {
        Int value = constant.signExtended();
        for (int i = 0; i < Long.SIZE; i++) {
          bits.set(i, each.when().choose(value.bit(i), bits.get(i)));
        }
      } else if (!each.when().and(subtargets).isFalse()) {
        return Optional.empty();
      }
    }
    return Optional.of(bits);
  }

  private CppValue transformed(Def transform, CppValue node) {
    String code = text(transform, "XFormFunction");
    return code.isEmpty() ? node : run(code, Map.of("N", node));
  }

  private Condition accepts(Def fragment, CppValue node) {
    return accepts(fragment, node, UNKNOWN);
  }

  private Condition accepts(Def fragment, CppValue node, CppValue operands) {
    String code = code(fragment);
    if (code.isEmpty()) {
      return Condition.TRUE;
    }
    String subject = subject(fragment);
    CppValue result =
        run(
            code,
            subject.equals("N")
                ? Map.of("N", node, "Op", node, "Operands", operands)
                : Map.of("Imm", immediateOf(node, subject), "N", node));
    return truth(result);
  }

  private CppValue immediateOf(CppValue node, String subject) {
    if (subject.equals("APFloat")) {
      return node instanceof NodeObject real
              && real.edge().node().detail() instanceof Detail.FpConstant constant
          ? new CppValue.Real(constant.value())
          : UNKNOWN;
    }
    ConstantObject constant = constantIn(node);
    if (constant == null) {
      return UNKNOWN;
    }
    return subject.equals("APInt") ? new CppValue.Wide(constant.bits()) : constant.signExtended();
  }

  private @Nullable ConstantObject constantIn(CppValue value) {
    return value instanceof NodeObject node
        ? node.asConstant(backend)
        : value instanceof ConstantObject constant ? constant : null;
  }

  Condition truth(CppValue value) {
    return backend.operators().truth(value);
  }

  CppValue run(String code, Map<String, CppValue> variables) {
    CppStatement body = bodies.computeIfAbsent(code, key -> CppReader.body(key, 0, key.length()));
    return new CppInterpreter(backend, DagObject.INSTANCE, MAX_STEPS).run(body, variables);
  }

  private static String code(Def fragment) {
    String immediate = text(fragment, "ImmediateCode");
    return immediate.isEmpty() ? text(fragment, "PredicateCode") : immediate;
  }

  /** What the code is given: the node, or the C++ type of {@code Imm}. */
  private static String subject(Def fragment) {
    if (text(fragment, "ImmediateCode").isEmpty()) {
      return "N";
    } else if (fragment.find("IsAPInt") == BitValue.ONE) {
      return "APInt";
    }
    return fragment.find("IsAPFloat") == BitValue.ONE ? "APFloat" : "int64_t";
  }

  private static String text(Def def, String field) {
    return def.find(field) instanceof StringValue code ? code.value() : "";
  }

  private Int immediate() {
    return Int.of(Long.SIZE, true, backend.logic()::bit);
  }

  /** The width of {@code iPTR} is not known, so its constants count as having all 64 bits. */
  private CppValue anyConstant(ValueType type) {
    if (type.isPointer()) {
      return new ConstantObject(immediate().as(Long.SIZE, false), UNKNOWN);
    }
    return ConstantObject.holds(type)
        ? new ConstantObject(
            immediate().as(type.bits(), false), backend.types().constant(type.name()))
        : UNKNOWN;
  }

  private Condition fits(ValueType type) {
    return immediate().as(widthOf(type), true).isEqualTo(immediate());
  }

  private static int widthOf(ValueType type) {
    return ConstantObject.holds(type) ? type.bits() : Long.SIZE;
  }

  private IntegerSet setOf(Condition membership) {
    return new IntegerSet(backend.logic(), membership);
  }
}

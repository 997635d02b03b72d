package dev.tdlens.compiler.isel.run.dump;

import dev.tdlens.compiler.dag.Dag;
import dev.tdlens.compiler.dag.Detail;
import dev.tdlens.compiler.dag.Detail.Ordering;
import dev.tdlens.compiler.dag.Detail.Resize;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.OpcodeWords;
import dev.tdlens.compiler.isel.run.input.InputException;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.Intrinsic;
import dev.tdlens.compiler.machine.NodeProperty;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.record.Def;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the words of a dump into a target's opcodes, types and node details. */
final class DumpVocabulary {

  private static final Map<String, Pattern> SHAPES = new ConcurrentHashMap<>();

  private final Target target;
  private final OpcodeWords words;
  private final Map<String, Intrinsic> intrinsics = new ConcurrentHashMap<>();

  DumpVocabulary(Target target) {
    this.target = target;
    words = new OpcodeWords(target);
  }

  Opcode opcodeOf(DumpLine line) {
    String name = line.opcode();
    if (name.startsWith("llvm.")) {
      boolean chained = line.types().contains("ch");
      return !chained
          ? Isd.INTRINSIC_WO_CHAIN
          : line.types().get(0).equals("ch") ? Isd.INTRINSIC_VOID : Isd.INTRINSIC_W_CHAIN;
    } else if (isCondition(line)) {
      return Isd.CONDCODE;
    }
    return instructionOf(line) != null ? Opcode.named(name) : words.opcodeOf(name);
  }

  /** Lowering may select a node early, so a DAG from before selection can have instructions too. */
  private @Nullable Instruction instructionOf(DumpLine line) {
    Instruction found = target.findInstruction(line.opcode());
    return found == null || words.knows(line.opcode()) ? null : found;
  }

  private boolean isCondition(DumpLine line) {
    return line.operands().isEmpty()
        && target.records().find("CondCode", line.opcode().toUpperCase(Locale.ROOT)) != null;
  }

  /** Whether a node's last operand, at a position, lies beyond those that patterns see. */
  boolean takesGlue(Opcode opcode, int position) {
    for (SdNode node : target.nodes()) {
      if (node.opcode() == opcode
          && (node.has(NodeProperty.IN_GLUE) || node.has(NodeProperty.OPTIONAL_IN_GLUE))) {
        return position >= node.operandCount() + (node.has(NodeProperty.HAS_CHAIN) ? 1 : 0);
      }
    }
    return false;
  }

  List<ValueType> typesOf(DumpLine line) {
    return line.types().stream().map(this::type).toList();
  }

  private ValueType type(String name) {
    ValueType type =
        target.types().named(Map.of("ch", "Other", "glue", "Glue").getOrDefault(name, name));
    if (type == null) {
      throw new InputException(
          "the dump has the type '"
              + name
              + "', which is no machine value type. Give the DAG from after type legalization.");
    }
    return type;
  }

  /** The dump may come from a build that numbers intrinsics differently, so the name decides. */
  void renumberIntrinsic(DumpLine line, List<Edge> operands, Dag dag) {
    int position = line.types().contains("ch") ? 1 : 0;
    Intrinsic called =
        line.opcode().startsWith("llvm.")
            ? intrinsics.computeIfAbsent(line.opcode(), name -> intrinsicNamed(name, target))
            : null;
    if (called != null && position < operands.size()) {
      Detail id = new Detail.Constant(target.idOf(called));
      operands.set(position, dag.leaf(Isd.TARGET_CONSTANT, operands.get(position).type(), id));
    }
  }

  static @Nullable Intrinsic intrinsicNamed(String irName, Target target) {
    for (Def def : target.records().derivedFrom("Intrinsic")) {
      if (Intrinsic.irName(def).equals(irName) && target.symbol(def) instanceof Intrinsic found) {
        return found;
      }
    }
    return null;
  }

  Detail detailOf(DumpLine line, Opcode opcode, List<ValueType> types, List<Edge> operands) {
    String text = line.detail();
    Instruction selected = instructionOf(line);
    if (selected != null) {
      return new Detail.Machine(selected);
    } else if (opcode.withoutTarget() == Isd.CONSTANT) {
      long value =
          Detail.Constant.of(
                  find("<(-?\\d+)>", text)
                      .map(digits -> new BigInteger(digits).longValue())
                      .orElseThrow(
                          () -> new InputException("cannot read the constant '" + text + "'.")),
                  types.get(0))
              .value();
      return new Detail.Constant(value, line.opcode().startsWith("Opaque"));
    } else if (opcode.withoutTarget() == Isd.CONSTANT_FP) {
      return find("<(-?\\d+(?:\\.\\d+)?(?:[eE][-+]?\\d+)?)>", text)
          .<Detail>map(digits -> new Detail.FpConstant(Double.parseDouble(digits)))
          .orElse(new Detail.Symbol(text));
    } else if (opcode == Isd.REGISTER) {
      return new Detail.Register(text);
    } else if (opcode == Isd.CONDCODE) {
      return new Detail.Condition(line.opcode().toUpperCase(Locale.ROOT));
    } else if (opcode == Isd.VALUETYPE) {
      // An assertion may name a type that no register has, such as i5.
      ValueType named = target.types().named(text.replace(":", ""));
      return named == null
          ? new Detail.Symbol(text.replace(":", ""))
          : new Detail.TypeOperand(named);
    } else if (text.startsWith("<(") || opcode == Isd.LOAD || opcode == Isd.STORE) {
      boolean stores = operands.size() > 1 && (types.get(0).is("Other") || opcode == Isd.STORE);
      return access(text, stores ? operands.get(1).type() : types.get(0));
    } else if (!line.operands().isEmpty()) {
      return flags(text);
    }
    return text.isEmpty()
        ? Detail.NONE
        : new Detail.Symbol(text.replaceFirst("^<(.*)>( 0)?$", "$1"));
  }

  private static Detail flags(String text) {
    List<String> words =
        Stream.of(text.split(" ")).takeWhile(word -> word.matches("[a-z]+")).toList();
    return words.isEmpty() ? Detail.NONE : new Detail.Flags(words);
  }

  private Detail access(String text, ValueType value) {
    Resize resize = Resize.NONE;
    ValueType type = scalarOfSize(text, value);
    for (Resize candidate : Resize.values()) {
      Optional<String> narrow = find(", " + candidate.spelling() + " (\\w+)", text);
      if (candidate != Resize.NONE && narrow.isPresent()) {
        resize = candidate;
        type = target.types().named(narrow.get());
      }
    }
    Ordering ordering = Ordering.NOT_ATOMIC;
    for (Ordering candidate : Ordering.values()) {
      ordering =
          ordering == Ordering.NOT_ATOMIC
                  && find("[( ](" + candidate.spelling() + ") ", text).isPresent()
              ? candidate
              : ordering;
    }
    return new Detail.Memory(
        type,
        resize,
        find("<((?:pre|post)-(?:inc|dec))>", text).orElse(""),
        ordering,
        find("addrspace (\\d{1,8})", text).map(Integer::parseInt).orElse(0),
        find(" align (\\d{1,10})", text)
            .map(Long::parseLong)
            .orElse(type == null ? 1L : Math.max(1L, type.bits() / Byte.SIZE)),
        Stream.of(Detail.Memory.VOLATILE, Detail.Memory.NON_TEMPORAL)
            .filter(word -> text.contains(word + " "))
            .collect(Collectors.toUnmodifiableSet()));
  }

  /** An atomic operation on a narrow integer tells its width only as {@code (s8)}. */
  private @Nullable ValueType scalarOfSize(String text, ValueType value) {
    Optional<String> bits = find("\\(s(\\d+)\\)", text).filter(size -> value.isScalarInteger());
    return bits.isPresent() ? target.types().named("i" + bits.get()) : value;
  }

  private static Optional<String> find(String regex, String text) {
    Matcher match = SHAPES.computeIfAbsent(regex, Pattern::compile).matcher(text);
    return match.find() ? Optional.of(match.group(1)) : Optional.empty();
  }
}

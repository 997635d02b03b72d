package dev.tdlens.compiler.machine.encoding;

import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.record.BitsValue;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.FailedValue;
import dev.tdlens.compiler.record.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a target writes its encodings, and so how they are read.
 *
 * @param isReversed whether bit 0 of {@code Inst} is the most significant
 * @param isPositional whether a field may take an operand of another name, as old releases allow
 * @param isUsual whether most real instructions have an {@code Inst}
 * @param isVariable whether any {@code Inst} is a dag, so that all must be
 */
public record EncodingStyle(
    boolean isReversed, boolean isPositional, boolean isUsual, boolean isVariable) {

  /** A def with an {@code Inst} for an instruction, and its {@code HwMode} if it has one. */
  public record Source(Def def, @Nullable Def mode) {}

  public static EncodingStyle of(Def target, List<Def> instructions) {
    int surplus = 0;
    boolean variable = false;
    for (Def instruction : instructions) {
      Value bits = instruction.find("Inst");
      if (isReal(instruction)) {
        surplus += bits != null || instruction.find("EncodingInfos") instanceof Def ? 1 : -1;
      }
      variable |= bits instanceof DagValue;
    }
    if (!(target.find("InstructionSet") instanceof Def set)) {
      return new EncodingStyle(false, false, surplus > 0, variable);
    }
    String optIn = "useDeprecatedPositionallyEncodedOperands";
    boolean positional =
        set.isSet(optIn) ? set.has(optIn) : set.isSet("decodePositionallyEncodedOperands");
    return new EncodingStyle(set.has("isLittleEndianEncoding"), positional, surplus > 0, variable);
  }

  /** Whether an instruction is one of the target's own that reach the encoder. */
  public static boolean isReal(Def instruction) {
    return !instruction.has("isPseudo")
        && !instruction.text("Namespace").equals("TargetOpcode")
        && !instruction.isA("TargetSpecializedStandardPseudoInstruction");
  }

  /** Where an instruction's bits are written: in itself, or in one def for each hardware mode. */
  public static List<Source> sourcesOf(Def instruction) {
    return instruction.find("EncodingInfos") instanceof Def choice
        ? choicesOf(choice)
        : List.of(new Source(instruction, null));
  }

  /** The encodings that an {@code EncodingByHwMode} lists. */
  static List<Source> choicesOf(Def choice) {
    List<Def> modes = choice.defsIn("Modes");
    List<Def> encodings = choice.defsIn("Objects");
    return IntStream.range(0, Math.min(modes.size(), encodings.size()))
        .mapToObj(i -> new Source(encodings.get(i), modes.get(i)))
        .toList();
  }

  /** Null if the def has no {@code Inst}, or one that is malformed. */
  public @Nullable Encoding read(Source source, Instruction instruction) {
    Value written = source.def.find("Inst");
    if (written instanceof DagValue dag) {
      return new EncodingDag(instruction, dag).encoding(source);
    }
    if (!(written instanceof BitsValue bits)) {
      return null;
    }
    EncodingBuilder word = new EncodingBuilder();
    for (int i = 0; i < bits.width(); i++) {
      Value bit = bits.get(isReversed ? bits.width() - 1 - i : i);
      if (bit == FailedValue.FAILED) {
        return null;
      }
      word.add(bit);
    }
    return word.build(source, instruction, false);
  }

  /** An instruction's readable encodings, leaving out those that others add to it. */
  public List<Encoding> encodingsOf(Instruction instruction) {
    List<Encoding> encodings = new ArrayList<>(1);
    for (Source source : sourcesOf(instruction.def())) {
      Encoding encoding = read(source, instruction);
      if (encoding != null) {
        encodings.add(encoding);
      }
    }
    return encodings;
  }
}

package dev.tdlens.compiler.release;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A def, class or field of LLVM's includes that some release renamed or removed. It explains an
 * unknown name to someone who is porting a backend.
 *
 * @param successor what the name became, with {@code $1} for a group of it; empty if nothing
 * @param advice what to do where renaming is not all
 * @param deletable whether deleting each use is the whole repair
 * @param flag for a member of a list, the field that says the same now; empty if there is none
 */
public record NameChange(
    Pattern name, String successor, String advice, boolean deletable, String flag) {
  private static final String BY_NAME = "Operands are now matched to fields by name only.";

  private static final List<NameChange> ALL =
      List.of(
          renamed("FlagVT", "Glue"),
          renamed("iPTRAny", "pAny"),
          renamed("GCCBuiltin", "ClangBuiltin"),
          renamed("ResourceCycles", "ReleaseAtCycles"),
          renamed("StartAtCycle", "AcquireAtCycle"),
          renamed("Attribute", "FieldName"),
          renamed("(ct[lt]z)_zero_undef", "$1_zero_poison"),
          renamed("atomic_load_az_(8|16)", "atomic_load_azext_$1"),
          renamed("(atomic_(?:swap|cmp_swap|load_[a-z]+))_(8|16|32|64)(_[a-z_]+)?", "$1_i$2$3"),
          deleted("implicit", "List the register in the instruction's Defs, which says the same."),
          deleted("DisableEncoding", "An operand that is tied to an output is left out by itself."),
          deleted("decodePositionallyEncodedOperands", BY_NAME),
          deleted("noNamedPositionallyEncodedOperands", BY_NAME),
          deleted("useDeprecatedPositionallyEncodedOperands", BY_NAME),
          flagged("SDNPWantRoot", "WantsRoot"),
          flagged("SDNPWantParent", "WantsParent"),
          replaced(
              "vector_splice",
              "Match vector_splice_left, and vector_splice_right where the offset was negative."));

  private static NameChange renamed(String name, String successor) {
    return new NameChange(Pattern.compile(name), successor, "", false, "");
  }

  private static NameChange deleted(String name, String advice) {
    return new NameChange(Pattern.compile(name), "", advice, true, "");
  }

  private static NameChange replaced(String name, String advice) {
    return new NameChange(Pattern.compile(name), "", advice, false, "");
  }

  private static NameChange flagged(String name, String flag) {
    String advice = "Write 'let " + flag + " = true' on the ComplexPattern.";
    return new NameChange(Pattern.compile(name), "", advice, false, flag);
  }

  /** Whether some release had the name. */
  public static boolean covers(String old) {
    return ALL.stream().anyMatch(change -> change.name.matcher(old).matches());
  }

  /** The new name for an old one, if it is among those that exist. */
  public static Optional<String> successorOf(String old, Collection<String> known) {
    for (NameChange change : ALL) {
      Matcher match = change.name.matcher(old);
      if (!change.successor.isEmpty() && match.matches()) {
        return Optional.of(match.replaceFirst(change.successor)).filter(known::contains);
      }
    }
    return Optional.empty();
  }

  /** The old name for a newer one, if it is among those that exist. */
  public static Optional<String> predecessorOf(String newer, Collection<String> known) {
    // A name that is renamed by a pattern keeps its beginning.
    String beginning = newer.substring(0, Math.min(newer.length(), 4));
    return Stream.concat(
            ALL.stream().map(change -> change.name.pattern()).filter(known::contains),
            known.stream().filter(old -> old.startsWith(beginning)))
        .filter(old -> successorOf(old, List.of(newer)).isPresent())
        .findFirst();
  }

  /** The change that took a name away and left no other in its place. */
  public static Optional<NameChange> removalOf(String old) {
    return ALL.stream()
        .filter(change -> change.successor.isEmpty() && change.name.matcher(old).matches())
        .findFirst();
  }
}

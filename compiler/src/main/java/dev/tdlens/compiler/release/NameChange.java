package dev.tdlens.compiler.release;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A def, class or field of LLVM's includes that some release renamed or removed. It explains an
 * unknown name to someone who is porting a backend.
 *
 * @param successor what the name became, with {@code $1} for a group of it; empty if nothing
 * @param advice what to do where renaming is not all
 * @param deletable whether deleting each use is the whole repair
 */
public record NameChange(Pattern name, String successor, String advice, boolean deletable) {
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
          replaced("SDNPWantRoot", "Write 'let WantsRoot = true' on the ComplexPattern."),
          replaced("SDNPWantParent", "Write 'let WantsParent = true' on the ComplexPattern."),
          replaced(
              "vector_splice",
              "Match vector_splice_left, and vector_splice_right where the offset was negative."));

  private static NameChange renamed(String name, String successor) {
    return new NameChange(Pattern.compile(name), successor, "", false);
  }

  private static NameChange deleted(String name, String advice) {
    return new NameChange(Pattern.compile(name), "", advice, true);
  }

  private static NameChange replaced(String name, String advice) {
    return new NameChange(Pattern.compile(name), "", advice, false);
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

  /** The change that took a name away and left no other in its place. */
  public static Optional<NameChange> removalOf(String old) {
    return ALL.stream()
        .filter(change -> change.successor.isEmpty() && change.name.matcher(old).matches())
        .findFirst();
  }
}

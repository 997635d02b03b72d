package dev.tdlens.compiler.check;

import dev.tdlens.compiler.check.rule.RulePage;
import java.util.Set;

/** What a finding costs if it is left alone, worst first. Reports for people follow this order. */
public enum Harm {
  WRONG_CODE,
  CRASH,
  DEAD_PATTERN,
  TIDINESS;

  /** The rules of other groups whose harm is that the compiler stops or never ends. */
  private static final Set<String> CRASHES =
      Set.of(
          "bad-subreg-index",
          "combine-creates-custom",
          "legal-op-without-pattern",
          "custom-without-lowering",
          "sdnode-chain-mismatch");

  /** The harm of a rule's findings. An error, which stops the build, counts as the worst. */
  public static Harm of(String code) {
    if (CRASHES.contains(code)) {
      return CRASH;
    }
    RulePage.Group group = Rules.page(code).map(RulePage::group).orElse(RulePage.Group.WRONG_CODE);
    return switch (code) {
      case "catch-all-pattern" -> WRONG_CODE;
      case "duplicate-pattern" -> TIDINESS;
      default ->
          switch (group) {
            case NEVER_MATCHES, AGAINST_THE_CPP -> DEAD_PATTERN;
            case HOUSEKEEPING -> TIDINESS;
            default -> WRONG_CODE;
          };
    };
  }
}

package dev.tdlens.compiler.isel.global;

import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.record.Def;
import org.jspecify.annotations.Nullable;

/**
 * One reason for which GlobalISel leaves a pattern out.
 *
 * @param node the operand or operator that causes it
 * @param subject the name that the reason is about
 * @param lacking the def that wants a declaration or a field, if that is the repair
 */
public record Skip(SkipReason reason, PatternNode node, String subject, @Nullable Def lacking) {
  /** Ends the import of a pattern. */
  static final class Stop extends RuntimeException {
    private static final long serialVersionUID = 1;
    final transient Skip skip;

    Stop(SkipReason reason, PatternNode node, Object subject) {
      super(null, null, false, false);
      skip = new Skip(reason, node, subject.toString(), null);
    }
  }

  static Skip forWantOf(SkipReason reason, PatternNode node, Def lacking) {
    return new Skip(reason, node, lacking.label(), lacking);
  }

  /** What is wrong, as a clause. */
  public String cause() {
    return reason.cause.replace("%s", subject);
  }

  /** What to do, as one or two sentences. */
  public String repair() {
    return reason.repair.replace("%s", subject);
  }
}

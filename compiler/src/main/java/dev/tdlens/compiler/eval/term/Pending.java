package dev.tdlens.compiler.eval.term;

import dev.tdlens.compiler.record.FailedValue;
import dev.tdlens.compiler.record.Value;

/**
 * The meaning of the bits of {@link Value#pending}. Most are a hash of the variables in the value,
 * which lets a substitution pass over all that it cannot change without looking inside.
 */
final class Pending {
  /** Set in every term. */
  static final long TERM = FailedValue.MARK << 1;

  /** Something that may fold in a record's last resolution although no operand changes. */
  static final long LAST = TERM << 1;

  /** Something that folds in whichever substitution comes next. */
  static final long NEXT = LAST << 1;

  /** An operator that binds variables, so that not every variable here need be free. */
  static final long BINDER = NEXT << 1;

  static final long GENERATED_NAME = BINDER << 1;

  private static final int FIRST_PLAIN = 6;
  private static final int FIRST_PARAMETER = 36;

  /** The bits of fields and loop variables. */
  static final long PLAIN_NAMES = (1L << FIRST_PARAMETER) - (1L << FIRST_PLAIN);

  static final long VARIABLES = -1L << FIRST_PLAIN;

  private Pending() {}

  /** A name's bit. Template parameters, whose names hold a colon, never share one with a field. */
  static long bitOf(String name) {
    int hash = (name.hashCode() * 0x9E3779B9) >>> 8;
    return name.indexOf(':') < 0
        ? 1L << (FIRST_PLAIN + hash % (FIRST_PARAMETER - FIRST_PLAIN))
        : 1L << (FIRST_PARAMETER + hash % (Long.SIZE - FIRST_PARAMETER));
  }
}

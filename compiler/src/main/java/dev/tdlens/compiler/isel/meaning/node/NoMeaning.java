package dev.tdlens.compiler.isel.meaning.node;

import org.jspecify.annotations.Nullable;

/** Ends the reading of a tree whose value cannot be told. The message says why, as a clause. */
public final class NoMeaning extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The name of the target's node or instruction whose meaning is missing, if that is why. */
  public final @Nullable String missing;

  public NoMeaning(String why) {
    this(why, null);
  }

  private NoMeaning(String why, @Nullable String missing) {
    super(why, null, false, false);
    this.missing = missing;
  }

  public static NoMeaning of(String name) {
    return new NoMeaning(String.valueOf(ofLlvms(name).getMessage()), name);
  }

  /** For one of LLVM's own nodes, which a target's author cannot give a meaning. */
  static NoMeaning ofLlvms(String name) {
    return new NoMeaning("the meaning of " + name + " is not known here");
  }
}

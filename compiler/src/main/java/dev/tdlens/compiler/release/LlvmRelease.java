package dev.tdlens.compiler.release;

/** An LLVM release. Code asks it about a {@link Trait} and never compares version numbers. */
public record LlvmRelease(int major) {
  public static final LlvmRelease OLDEST = new LlvmRelease(14);
  public static final LlvmRelease NEWEST = new LlvmRelease(24);

  /** The release that tdlens's own includes stand in for, where no LLVM is at hand. */
  public static final LlvmRelease BUILT_IN = new LlvmRelease(22);

  /** A behaviour that only some releases have. Each phase lists its own in one enum here. */
  public interface Trait {
    /** The first release with the behaviour. */
    int since();

    /** The first later release without it. */
    default int until() {
      return Integer.MAX_VALUE;
    }
  }

  public boolean has(Trait trait) {
    return major >= trait.since() && major < trait.until();
  }

  @Override
  public String toString() {
    return "LLVM " + major;
  }
}

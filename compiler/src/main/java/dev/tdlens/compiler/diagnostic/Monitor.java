package dev.tdlens.compiler.diagnostic;

/** The caller's view of long work: it hears of progress and may cancel. Any thread may call it. */
public interface Monitor {
  /** Never cancels and hears nothing. */
  Monitor NONE = () -> {};

  /**
   * Called often, at points where unwinding leaves every cache consistent.
   *
   * @throws java.util.concurrent.CancellationException when the work is no longer wanted
   */
  void checkCancelled();

  /** Names the phase that starts now. */
  default void phase(String name) {}
}

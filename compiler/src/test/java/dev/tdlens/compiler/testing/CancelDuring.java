package dev.tdlens.compiler.testing;

import dev.tdlens.compiler.diagnostic.Monitor;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;

/** Cancels work at a chosen check, counted from the start of a phase. */
public final class CancelDuring implements Monitor {
  private final String phase;
  private final AtomicInteger checksLeft;
  private volatile boolean started;

  public CancelDuring(String phase, int checks) {
    this.phase = phase;
    this.checksLeft = new AtomicInteger(checks);
  }

  @Override
  public void phase(String name) {
    started |= name.equals(phase);
  }

  @Override
  public void checkCancelled() {
    if (started && checksLeft.decrementAndGet() < 0) {
      throw new CancellationException();
    }
  }
}

package dev.tdlens.compiler.cpp;

import dev.tdlens.compiler.diagnostic.Monitor;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A value that is made by the first thread to ask for it. A thread that is cancelled, while it
 * makes the value or waits for another to do so, leaves nothing behind, and the next one starts
 * afresh.
 */
final class Lazy<T> {
  private static final int PATIENCE_MILLIS = 10;

  private final Function<Monitor, T> maker;
  private final ReentrantLock making = new ReentrantLock();
  private volatile @Nullable T value;

  Lazy(Function<Monitor, T> maker) {
    this.maker = maker;
  }

  T get() {
    return get(Monitor.NONE);
  }

  T get(Monitor monitor) {
    T made = value;
    if (made != null) {
      return made;
    }
    lock(monitor);
    try {
      made = value;
      if (made == null) {
        made = maker.apply(monitor);
        value = made;
      }
      return made;
    } finally {
      making.unlock();
    }
  }

  private void lock(Monitor monitor) {
    try {
      do {
        monitor.checkCancelled();
      } while (!making.tryLock(PATIENCE_MILLIS, TimeUnit.MILLISECONDS));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }
}

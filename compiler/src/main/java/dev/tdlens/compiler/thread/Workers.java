package dev.tdlens.compiler.thread;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/**
 * Runs the compiler's parallel work. The limits on recursion and nesting assume a large stack,
 * which the threads of Java's common pool do not have and cannot be given.
 */
public final class Workers {
  private static final long STACK_BYTES = 256L << 20;

  /** The thread that hands out work takes part in it, and so has the last core. */
  private static final int HELPERS = Math.max(1, Runtime.getRuntime().availableProcessors() - 1);

  private static final Executor POOL = Executors.newFixedThreadPool(HELPERS, threads("worker"));

  private Workers() {}

  /** Makes daemon threads with the stack that compiling needs. */
  public static ThreadFactory threads(String name) {
    return work -> {
      Thread thread = new Thread(null, work, "tdlens " + name, STACK_BYTES);
      thread.setDaemon(true);
      return thread;
    };
  }

  /** Offers work to another core. */
  public static <T> Task<T> start(Supplier<T> work) {
    Task<T> task = prepare(work);
    task.offer();
    return task;
  }

  /** Work that no other core starts until it is {@linkplain Task#offer offered}. */
  public static <T> Task<T> prepare(Supplier<T> work) {
    return new Task<>(work, POOL);
  }

  /**
   * Starts work that only fills a cache. If it fails, whoever needs the value does the work again
   * and meets the failure.
   */
  public static void prefetch(Runnable work) {
    start(() -> done(work));
  }

  /** Does the work for each number below a count, on all cores. The first failure ends it. */
  public static void forEach(int count, IntConsumer work) {
    AtomicInteger next = new AtomicInteger();
    Runnable share =
        () -> {
          try {
            for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
              work.accept(i);
            }
          } finally {
            next.set(count);
          }
        };
    List<Task<?>> helpers = new ArrayList<>();
    while (helpers.size() < Math.min(HELPERS, count - 1)) {
      helpers.add(start(() -> done(share)));
    }
    try {
      share.run();
    } finally {
      helpers.forEach(Task::await);
    }
    helpers.forEach(Task::join);
  }

  private static Boolean done(Runnable work) {
    work.run();
    return true;
  }
}

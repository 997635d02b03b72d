package dev.tdlens.compiler.query;

import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Something that can be worked out from the answers to other questions. A question holds no answer
 * itself, so it can be a constant; {@link Answers} remembers the answers.
 *
 * <p>The work must depend on nothing but its key and what it asks. Its answer must never change,
 * since later revisions and other threads share it. A new answer that {@code equals} the old one
 * counts as unchanged, and nothing that read it runs again.
 */
public final class Question<V> {
  /** Works out an answer. It may reuse parts of the answer before, which is out of date. */
  interface Work<V> {
    V run(Answers answers, @Nullable V outdated);
  }

  /** Questions that differ only in what they are about, such as one for each opcode. */
  public static final class Family<K, V> {
    private final String name;
    private final BiFunction<Answers, K, V> work;

    private Family(String name, BiFunction<Answers, K, V> work) {
      this.name = name;
      this.work = work;
    }

    /** Equal keys give the same question. */
    public Question<V> about(K key) {
      return new Question<>(name, this, key, (answers, outdated) -> work.apply(answers, key));
    }
  }

  final String name;
  final Work<V> work;
  private final Object family;
  private final @Nullable Object key;
  private final int hash;

  Question(String name, Object family, @Nullable Object key, Work<V> work) {
    this.name = name;
    this.family = family;
    this.key = key;
    this.work = work;
    hash = 31 * family.hashCode() + Objects.hashCode(key);
  }

  /** A question whose answer is {@linkplain Answers#give given} anew in each revision. */
  public static <V> Question<V> input(String name) {
    return of(
        name,
        answers -> {
          throw new IllegalStateException("No answer was given for " + name);
        });
  }

  /** The name labels the question in {@link Answers#runs}. */
  public static <V> Question<V> of(String name, Function<Answers, V> work) {
    return new Question<>(name, new Object(), null, (answers, outdated) -> work.apply(answers));
  }

  public static <K, V> Family<K, V> family(String name, BiFunction<Answers, K, V> work) {
    return new Family<>(name, work);
  }

  @SuppressWarnings("unchecked") // The value of an answer to this question came from its work.
  V cast(Answer answer) {
    return (V) answer.value;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Question<?> that
        && family == that.family
        && Objects.equals(key, that.key);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}

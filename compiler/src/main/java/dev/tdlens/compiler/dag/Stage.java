package dev.tdlens.compiler.dag;

import dev.tdlens.grammar.text.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a DAG. The DAGs are snapshots.
 *
 * @param stop why the model ends here, where C++ or an expansion that it lacks would take over
 */
public record Stage(
    String name, Dag before, Dag after, List<Change> changes, @Nullable String stop) {
  public boolean changedDag() {
    return !before.dump().equals(after.dump());
  }

  /** What happened and why, with the place in the sources that decided it, if there is one. */
  public record Change(String description, @Nullable Span span) {}
}

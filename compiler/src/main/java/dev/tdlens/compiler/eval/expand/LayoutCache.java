package dev.tdlens.compiler.eval.expand;

import dev.tdlens.compiler.record.Layout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives records that are built in the same steps the same layout. */
final class LayoutCache {
  private record Inheritance(Layout child, String className, Layout parent) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Inheritance that
          && child == that.child
          && parent == that.parent
          && className.equals(that.className);
    }

    @Override
    public int hashCode() {
      return 31 * child.hashCode() + className.hashCode();
    }
  }

  private record Extension(Layout base, List<Layout.Field> fields) {}

  private final Map<Inheritance, Layout> inheritances = new HashMap<>();
  private final Map<Extension, Layout> extensions = new HashMap<>();

  Layout withParent(Layout child, String className, Layout parent) {
    return inheritances.computeIfAbsent(
        new Inheritance(child, className, parent),
        step -> step.child().withParent(step.className(), step.parent()));
  }

  Layout withFields(Layout base, List<Layout.Field> fields) {
    return extensions.computeIfAbsent(
        new Extension(base, fields), step -> step.base().withFields(step.fields()));
  }

  void clear() {
    inheritances.clear();
    extensions.clear();
  }
}

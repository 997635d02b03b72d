package dev.tdlens.server.lsp.rename;

import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Layout;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.StringValue;
import dev.tdlens.compiler.record.Value;
import java.util.List;
import java.util.function.BiConsumer;

/** Walks the strings and dags in a def's fields, at any depth but never into another def. */
final class FieldParts {
  private FieldParts() {}

  /** The action gets the field's name and the part. */
  static void forEach(Def def, BiConsumer<String, Value> action) {
    List<Layout.Field> fields = def.layout().fields();
    for (int slot = 0; slot < fields.size(); slot++) {
      visit(fields.get(slot).name(), def.valueAt(slot), action);
    }
  }

  private static void visit(String field, Value value, BiConsumer<String, Value> action) {
    if (value instanceof StringValue) {
      action.accept(field, value);
    } else if (value instanceof ListValue list) {
      for (int i = 0; i < list.size(); i++) {
        visit(field, list.get(i), action);
      }
    } else if (value instanceof DagValue dag) {
      action.accept(field, dag);
      for (int i = 0; i < dag.size(); i++) {
        visit(field, dag.argument(i), action);
      }
    }
  }
}

package dev.tdlens.compiler.record;

import dev.tdlens.compiler.release.LanguageTrait;
import dev.tdlens.compiler.release.LlvmRelease;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes defs in the notation of {@code llvm-tblgen}'s default output. */
public final class RecordPrinter implements DefNames {
  private final DefNames names;
  private final LlvmRelease release;

  public RecordPrinter(DefNames names, LlvmRelease release) {
    this.names = names;
    this.release = release;
  }

  /** Writes defs in the order of their names. */
  public void printAll(Collection<Def> defs, Appendable out) throws IOException {
    Map<String, Def> sorted = new TreeMap<>();
    for (Def def : defs) {
      sorted.put(nameOf(def), def);
    }
    StringBuilder text = new StringBuilder();
    for (Def def : sorted.values()) {
      text.setLength(0);
      appendRecord(text.append("def "), def);
      out.append(text);
    }
  }

  /** One def, from its keyword to the line break after its closing brace. */
  public String print(Def def) {
    StringBuilder text = new StringBuilder("def ");
    appendRecord(text, def);
    return text.toString();
  }

  /** Writes a def without the keyword. */
  public void appendRecord(StringBuilder out, Def def) {
    out.append(nameOf(def)).append(" {");
    List<String> superclasses = def.layout().superclasses(names::completionOf);
    if (!superclasses.isEmpty()) {
      out.append("\t// ").append(String.join(" ", superclasses));
    }
    out.append('\n');
    appendFields(out, def, /* mayStayOpen= */ true);
    appendFields(out, def, /* mayStayOpen= */ false);
    out.append("}\n");
  }

  private void appendFields(StringBuilder out, Def def, boolean mayStayOpen) {
    List<Layout.Field> fields = def.layout().fields();
    for (int slot = 0; slot < fields.size(); slot++) {
      Layout.Field field = fields.get(slot);
      if (field.mayStayOpen() == mayStayOpen) {
        Value value = def.valueAt(slot);
        boolean code = value instanceof StringValue string && string.isCode();
        out.append(mayStayOpen ? "  field " : "  ").append(code ? "code" : field.type());
        value.appendTo(out.append(' ').append(field.name()).append(" = "), this);
        out.append(";\n");
      }
    }
  }

  @Override
  public String nameOf(Def def) {
    return names.nameOf(def);
  }

  @Override
  public boolean uses(LanguageTrait trait) {
    return release.has(trait);
  }
}

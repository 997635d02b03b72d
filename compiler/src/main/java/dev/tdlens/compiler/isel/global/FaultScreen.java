package dev.tdlens.compiler.isel.global;

import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.Transform;
import dev.tdlens.compiler.record.Def;
import org.jspecify.annotations.Nullable;

/**
 * Picks out, at a glance, the entries that may have an {@link ImportFault}, so that a search for
 * those need not import the rest. Nearly all of them are in how a result uses a name.
 */
record FaultScreen(Importer importer) {
  boolean suspects(PatternEntry entry) {
    return entry.variant() == 0 && suspects(entry.result(), entry.source());
  }

  private boolean suspects(PatternNode node, PatternNode source) {
    if (node.name() != null) {
      boolean constant = node.is("imm") || node.is("fpimm");
      return !(constant ? isInstruction(node.name(), source) : isOperand(node.name(), source));
    } else if (node.symbol() instanceof Transform transform && node.childCount() > 0) {
      Def renderer = importer.equivalents().of(transform.def());
      String name = node.child(0).name();
      return renderer != null
          && (name == null
              || !renderer.isSet("RendererFn")
              || !(ResultImport.takesOperand(transform.def())
                  ? isOperand(name, source)
                  : isInstruction(name, source)));
    } else if (node.is("REG_SEQUENCE") && !importer.classes().fitsSequence(node)) {
      return true;
    }
    for (int i = 0; i < node.childCount(); i++) {
      if (suspects(node.child(i), source)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isInstruction(String name, PatternNode source) {
    PatternNode node = find(name, source);
    return node != null && node.symbol() instanceof SdNode && !node.is("timm") && !node.is("bb");
  }

  private static boolean isOperand(String name, PatternNode source) {
    PatternNode node = find(name, source);
    return node != null && node != source;
  }

  private static @Nullable PatternNode find(String name, PatternNode node) {
    PatternNode found = name.equals(node.name()) ? node : null;
    for (int i = 0; found == null && i < node.childCount(); i++) {
      found = find(name, node.child(i));
    }
    return found;
  }
}

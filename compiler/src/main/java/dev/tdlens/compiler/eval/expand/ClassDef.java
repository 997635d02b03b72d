package dev.tdlens.compiler.eval.expand;

import dev.tdlens.compiler.record.Type;
import java.util.List;

/**
 * A class. It can be named while its own body is being read, and does not change after that; the
 * definition that follows a forward declaration is a new object.
 */
public final class ClassDef {
  private final Signature signature;
  private final Draft body;
  private final Type.RecordOf type;
  private final boolean completes;
  private boolean broken;

  public ClassDef(Signature signature, boolean completes) {
    this.completes = completes;
    this.signature = signature;
    this.body = new Draft(signature.implicitName(), false, signature.span(), 0);
    this.type = new Type.RecordOf(List.of(signature.name()));
  }

  public Signature signature() {
    return signature;
  }

  public Draft body() {
    return body;
  }

  public Type.RecordOf type() {
    return type;
  }

  /** Whether nothing but the name has been declared, so that a definition may follow. */
  public boolean isForwardDeclaration() {
    return signature.parameters().isEmpty() && body.isEmpty();
  }

  /** Whether a forward declaration came before this one. */
  boolean completes() {
    return completes;
  }

  /** Whether the declaration failed so early that nothing can be built from the class. */
  public boolean isBroken() {
    return broken;
  }

  public void markBroken() {
    broken = true;
  }
}

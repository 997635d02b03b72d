package dev.tdlens.compiler.check;

/** A kind of hazard. Each rule is one of the three sorts below, or several of them. */
public interface Rule {
  RulePage page();
}

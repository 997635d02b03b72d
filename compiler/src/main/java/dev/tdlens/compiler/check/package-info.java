/**
 * The hazard rules: mistakes that {@code llvm-tblgen} accepts. One rule is one file, which holds
 * its check and its page.
 */
package dev.tdlens.compiler.check;

/**
 * What {@code llvm-tblgen -gen-global-isel} makes of the patterns: the generic MIR that each one
 * matches, or why it is skipped.
 */
package dev.tdlens.compiler.isel.global;

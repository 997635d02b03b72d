/**
 * The rules on the C++ that a target description holds or names, which only a build of LLVM
 * compiles.
 */
package dev.tdlens.compiler.check.code;

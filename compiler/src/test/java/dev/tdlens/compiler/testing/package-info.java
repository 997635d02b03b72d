/** What the tests of every module share: sources in memory, and a real LLVM to compare with. */
package dev.tdlens.compiler.testing;

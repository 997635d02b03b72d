/** The rules that hold the target description against the backend's C++ and LLVM's own folds. */
package dev.tdlens.compiler.check.cpp;

/**
 * The values of C++ that the interpreter computes with, and the operators and LLVM library
 * functions on them. A value may depend on features, on an immediate, or on unreadable code.
 */
package dev.tdlens.compiler.cpp.value;

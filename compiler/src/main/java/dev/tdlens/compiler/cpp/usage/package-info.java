/**
 * Where the backend's C++ names opcodes and builds nodes, found by searching and not by parsing.
 */
package dev.tdlens.compiler.cpp.usage;

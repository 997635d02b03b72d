/**
 * What the backend's C++ says: the code in its target description, its subtarget's getters, and the
 * lowering and selector files beside the root. What cannot be read is unknown, never guessed.
 */
package dev.tdlens.compiler.cpp;

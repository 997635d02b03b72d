/** Runs the C++ of pattern fragments and transforms, on one node or on all immediates at once. */
package dev.tdlens.compiler.cpp.fragment;

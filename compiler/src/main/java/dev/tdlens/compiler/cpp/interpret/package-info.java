/**
 * Runs C++ on every path at once. Each statement takes effect under the condition that reaches it,
 * so one run answers for all subtargets and all immediates, and what cannot be read stays unknown.
 */
package dev.tdlens.compiler.cpp.interpret;

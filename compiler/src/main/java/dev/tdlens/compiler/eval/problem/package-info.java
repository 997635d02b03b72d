/** What can go wrong in evaluation, and how far each kind of failure unwinds. */
package dev.tdlens.compiler.eval.problem;

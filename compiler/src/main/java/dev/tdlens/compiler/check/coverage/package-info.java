/** The rules that look for nodes which reach the selector, and which nothing selects. */
package dev.tdlens.compiler.check.coverage;

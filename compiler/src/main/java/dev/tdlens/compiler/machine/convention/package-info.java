/** Calling conventions: their rules, and which arguments are left for each rule. */
package dev.tdlens.compiler.machine.convention;

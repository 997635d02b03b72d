/** The rules that need nothing but the description. */
package dev.tdlens.compiler.check.rule;

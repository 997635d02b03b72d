/** What a rule is made of: its interface, its page, and what it may look at. */
package dev.tdlens.compiler.check.rule;

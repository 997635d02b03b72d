/** What a rule is made of: its page, its plan of checks, and what it may look at. */
package dev.tdlens.compiler.check.rule;

/** The rules that read what GlobalISel imports. */
package dev.tdlens.compiler.check.global;

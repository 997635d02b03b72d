/** The threads that compile. */
package dev.tdlens.compiler.thread;

/** What {@code bin/benchmark} runs. It drives the launcher as a user would, and asserts nothing. */
package dev.tdlens.server.benchmark;

/** The entry point of the one executable. */
package dev.tdlens.server;

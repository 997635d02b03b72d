/** Rules on the tables that describe instructions, registers and nodes to the backend's C++. */
package dev.tdlens.compiler.check.table;

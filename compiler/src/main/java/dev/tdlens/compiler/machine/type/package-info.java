/** Machine value types, hardware modes, and the sets of types that inference narrows. */
package dev.tdlens.compiler.machine.type;

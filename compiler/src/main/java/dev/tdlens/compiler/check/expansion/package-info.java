/** Rules on the dags that turn one instruction into another: expansions and compressions. */
package dev.tdlens.compiler.check.expansion;

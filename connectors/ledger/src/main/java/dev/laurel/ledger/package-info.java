/** Keeps unlocks and balances in PostgreSQL. */
@NullMarked
package dev.laurel.ledger;

import org.jspecify.annotations.NullMarked;

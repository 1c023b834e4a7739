/** What an instance settles with the cluster before it folds. */
@NullMarked
package dev.laurel.topology.setup;

import org.jspecify.annotations.NullMarked;

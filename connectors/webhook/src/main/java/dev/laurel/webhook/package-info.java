/** Posts unlocks to a URL, as Standard Webhooks. */
@NullMarked
package dev.laurel.webhook;

import org.jspecify.annotations.NullMarked;

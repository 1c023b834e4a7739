/** YAML that remembers where each value stood, checked against a form, with all errors at once. */
@NullMarked
package dev.laurel.engine.yaml;

import org.jspecify.annotations.NullMarked;

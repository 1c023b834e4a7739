package dev.laurel.engine.catalog;

import dev.laurel.engine.stored.Stored;

/**
 * One YAML or JSON file of a catalog, or one {@link Icon}.
 *
 * @param name what errors call it
 */
public record CatalogFile(@Stored("name") String name, @Stored("text") String text) {
  /** Every deploy brings the same pictures again, and an instance keeps every deploy. */
  public CatalogFile {
    text = name.startsWith(Icon.PREFIX) ? text.intern() : text;
  }

  public boolean carriesIcon() {
    return name.startsWith(Icon.PREFIX);
  }
}

package dev.laurel.engine.catalog;

/**
 * One YAML or JSON file of a catalog.
 *
 * @param name what errors call it
 */
public record CatalogFile(String name, String text) {}

package dev.laurel.http;

import static dev.laurel.engine.event.BadEventException.quote;

import dev.laurel.engine.yaml.Errors;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A request's query. What is misspelt or unreadable would quietly change the question: 400. */
public final class Parameters {
  // The guard reads it, on any route.
  private static final String TOKEN = "access_token";
  private static final Pattern STRAY_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");
  private static final Pattern WHOLE = Pattern.compile("\\d{1,18}");

  private final Map<String, List<String>> given;

  private Parameters(Map<String, List<String>> given) {
    this.given = given;
  }

  /** Refuses a request that has any but these. */
  public static Parameters of(Context request, String... known) {
    String query = request.queryString();
    if (query == null) {
      return new Parameters(Map.of());
    }
    if (STRAY_PERCENT.matcher(query).find()) {
      throw new BadRequestResponse("The query has a `%` that begins no escape. Write it as %25.");
    }
    List<String> names = List.of(known);
    for (String name : request.queryParamMap().keySet()) {
      if (!names.contains(name) && !name.equals(TOKEN) && !name.isEmpty()) {
        throw new BadRequestResponse(
            "There is no parameter %s.%s".formatted(quote(name), Errors.suggest(name, names)));
      }
    }
    return new Parameters(request.queryParamMap());
  }

  /** Of a parameter that may be repeated. */
  public List<String> texts(String name) {
    return given.getOrDefault(name, List.of());
  }

  public @Nullable String text(String name) {
    List<String> values = texts(name);
    if (values.size() > 1) {
      throw new BadRequestResponse("`%s` is given more than once.".formatted(name));
    }
    return values.isEmpty() ? null : values.get(0);
  }

  /** One of some words, of which the first is the default. */
  public String choice(String name, String... words) {
    String word = text(name);
    if (word != null && !List.of(words).contains(word)) {
      throw new BadRequestResponse(
          "`%s` must be %s, not %s.".formatted(name, String.join(" or ", words), quote(word)));
    }
    return word == null ? words[0] : word;
  }

  public boolean flag(String name) {
    return choice(name, "false", "true").equals("true");
  }

  /** From 1 up. */
  public int count(String name, int usual, int most) {
    String text = text(name);
    if (text == null) {
      return usual;
    }
    long count = WHOLE.matcher(text).matches() ? Long.parseLong(text) : 0;
    if (count < 1 || count > most) {
      throw new BadRequestResponse(
          "`%s` must be from 1 to %d, not %s.".formatted(name, most, quote(text)));
    }
    return (int) count;
  }

  /** From 0 up. */
  public long number(String name, long usual) {
    String text = text(name);
    return text == null ? usual : number(name, text);
  }

  /** Reads a parameter's or a header's value as a number from 0 up. */
  public static long number(String name, String text) {
    if (!WHOLE.matcher(text).matches()) {
      throw new BadRequestResponse(
          "`%s` must be a number that Laurel gave, not %s.".formatted(name, quote(text)));
    }
    return Long.parseLong(text);
  }
}

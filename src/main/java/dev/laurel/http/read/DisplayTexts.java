package dev.laurel.http.read;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How an achievement is shown in one language.
 *
 * @param hidden true or null
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
record DisplayTexts(
    String id,
    @JsonInclude String name,
    String description,
    @Nullable String icon,
    @Nullable String iconUrl,
    List<String> tags,
    @Nullable Boolean hidden) {}

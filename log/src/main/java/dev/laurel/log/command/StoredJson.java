package dev.laurel.log.command;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.PropertyName;
import com.fasterxml.jackson.databind.cfg.MapperConfig;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.AnnotatedField;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.NopAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.laurel.engine.stored.Stored;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes records by their {@link Stored} names, and refuses a type that lacks one. A
 * missing, null or unknown key is an error.
 */
public final class StoredJson {
  public static final JsonMapper MAPPER =
      JsonMapper.builder()
          .annotationIntrospector(new Names())
          .disable(MapperFeature.AUTO_DETECT_GETTERS, MapperFeature.AUTO_DETECT_IS_GETTERS)
          .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
          .build();

  private StoredJson() {}

  public static byte[] write(Object value) {
    try {
      return MAPPER.writeValueAsBytes(value);
    } catch (IOException unnamed) {
      throw new UncheckedIOException(unnamed);
    }
  }

  static String nameOf(AnnotatedElement element) {
    Stored stored = element.getAnnotation(Stored.class);
    if (stored == null) {
      throw new IllegalStateException(element + " is stored, so it needs a @Stored name.");
    }
    return stored.value();
  }

  private static final class Names extends NopAnnotationIntrospector {
    private static final long serialVersionUID = 1;

    @Override
    public String @Nullable [] findSerializationPropertyOrder(AnnotatedClass type) {
      return type.getRawType().isRecord()
          ? Arrays.stream(type.getRawType().getRecordComponents())
              .map(component -> nameOf(component.getAccessor()))
              .toArray(String[]::new)
          : null;
    }

    @Override
    public @Nullable PropertyName findNameForSerialization(Annotated member) {
      Stored stored = member.getAnnotation(Stored.class);
      return stored == null || member instanceof AnnotatedField
          ? null
          : PropertyName.construct(stored.value());
    }

    @Override
    public @Nullable PropertyName findNameForDeserialization(Annotated member) {
      return findNameForSerialization(member);
    }

    @Override
    public String[] findEnumValues(
        MapperConfig<?> config, AnnotatedClass type, Enum<?>[] constants, String[] names) {
      Map<String, String> stored =
          Arrays.stream(type.getRawType().getFields())
              .filter(Field::isEnumConstant)
              .collect(Collectors.toMap(Field::getName, StoredJson::nameOf));
      return Arrays.stream(constants).map(one -> stored.get(one.name())).toArray(String[]::new);
    }

    @Override
    public Boolean hasRequiredMarker(AnnotatedMember member) {
      return !isOptional(member);
    }

    @Override
    public JsonSetter.Value findSetterInfo(Annotated member) {
      Nulls absent = member.getRawType().isRecord() ? Nulls.SET : Nulls.AS_EMPTY;
      return JsonSetter.Value.construct(isOptional(member) ? absent : Nulls.FAIL, Nulls.FAIL);
    }

    @Override
    public JsonInclude.Value findPropertyInclusion(Annotated member) {
      return isOptional(member)
          ? JsonInclude.Value.empty().withValueInclusion(JsonInclude.Include.NON_DEFAULT)
          : JsonInclude.Value.empty();
    }

    private static boolean isOptional(Annotated member) {
      Stored stored = member.getAnnotation(Stored.class);
      return stored != null && stored.optional();
    }
  }
}

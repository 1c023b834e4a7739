package dev.laurel.topology.internals;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.streams.processor.api.MockProcessorContext;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.internals.InternalProcessorContext;

/** Lets Streams' mock context pass for a task's own, which takes notes for its offset. */
public final class InternalContexts {
  private static final Map<Method, Method> OF_THE_MOCK = new ConcurrentHashMap<>();

  private InternalContexts() {}

  /** The notes are dropped, since no offset is committed here. */
  @SuppressWarnings("unchecked")
  public static ProcessorContext<byte[], byte[]> around(MockProcessorContext<byte[], byte[]> mock) {
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          try {
            return method.getName().equals("addProcessorMetadataKeyValue")
                ? null
                : OF_THE_MOCK
                    .computeIfAbsent(method, InternalContexts::find)
                    .invoke(mock, arguments);
          } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
          }
        };
    Class<?> type = InternalProcessorContext.class;
    return (ProcessorContext<byte[], byte[]>)
        Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler);
  }

  private static Method find(Method method) {
    try {
      return MockProcessorContext.class.getMethod(method.getName(), method.getParameterTypes());
    } catch (NoSuchMethodException missing) {
      throw new UnsupportedOperationException(method.toString(), missing);
    }
  }
}

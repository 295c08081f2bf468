package flinkudx.tool.model;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionException;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.ClassUtils;

/** Calls by name what is not the same in every Flink version, or is not in every project. */
public final class Api {
    private Api() {}

    /** Calls the first method that takes the arguments: a static one if {@code target} is a class. */
    public static Object call(Object target, String name, Object... arguments) {
        Class<?> type = target instanceof Class ? (Class<?>) target : target.getClass();
        for (Method method : ArrayUtils.addAll(type.getMethods(), type.getDeclaredMethods())) {
            if (method.getName().equals(name)
                    && ClassUtils.isAssignable(ClassUtils.toClass(arguments), method.getParameterTypes(), true)) {
                return invoke(method, target, arguments);
            }
        }
        throw new IllegalStateException(type.getName() + " has no method " + name);
    }

    /** Throws what the method throws, if need be inside a {@link CompletionException}. */
    public static Object invoke(Method method, Object target, Object... arguments) {
        try {
            method.setAccessible(true);
            return method.invoke(target, arguments);
        } catch (ReflectiveOperationException e) {
            if (e.getCause() instanceof OutOfMemoryError) {
                throw (OutOfMemoryError) e.getCause();
            }
            throw new CompletionException(e.getCause() == null ? e : e.getCause());
        }
    }

    /** The values of an object's fields that are of the given class. */
    public static <T> List<T> fields(Object target, Class<T> type) {
        List<T> values = new ArrayList<>();
        for (Field field : Members.fields(target.getClass())) {
            try {
                if (type.isInstance(field.get(target))) {
                    values.add(type.cast(field.get(target)));
                }
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
        }
        return values;
    }
}

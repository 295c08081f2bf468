// Managed by flink-udx-archetype: an upgrade replaces this file.
package __testing__;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.UUID;

/** Calls into udx/checks.jar, which holds the checks and all of the kit that no test compiles against.  */
public final class Tool {
    /** Where udx/ is. A step of the build sets it, since Maven runs a reactor in another folder. */
    static Path project = SqlFile.PROJECT;

    private static ClassLoader loader;

    private Tool() {}

    /** Calls a static method, named as in {@code build.Checks.step}, and throws what that throws. */
    @SuppressWarnings("unchecked")
    public static <T> T call(String name, Object... arguments) {
        int dot = name.lastIndexOf('.');
        try {
            Method method = Arrays.stream(
                            load("flinkudx.tool." + name.substring(0, dot)).getMethods())
                    .filter(each -> each.getName().equals(name.substring(dot + 1)))
                    .findFirst()
                    .orElseThrow(NoSuchMethodException::new);
            return (T) method.invoke(null, arguments);
        } catch (InvocationTargetException e) {
            throw Tool.<RuntimeException>asItIs(e.getCause());
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException("udx/checks.jar cannot be used", e);
        }
    }

    @SuppressWarnings("unchecked")
    private static <E extends Throwable> E asItIs(Throwable failure) throws E {
        throw (E) failure;
    }

    /** As a rule the jar is not on the class path, because Maven would warn of a dependency on a file. */
    private static synchronized Class<?> load(String name) throws IOException, ClassNotFoundException {
        if (loader == null) {
            ClassLoader kit = Tool.class.getClassLoader();
            boolean isThere = kit.getResource(name.replace('.', '/') + ".class") != null;
            loader = isThere
                    ? kit
                    : new URLClassLoader(new URL[] {verifiedJar().toUri().toURL()}, kit);
        }
        return loader.loadClass(name);
    }

    private static Path verifiedJar() throws IOException {
        Path jar = project.resolve("udx/checks.jar");
        boolean exists = Files.exists(jar);
        String hash = exists
                ? UUID.nameUUIDFromBytes(Files.readAllBytes(jar)).toString().replace("-", "")
                : "";
        if (!exists
                || !new String(Files.readAllBytes(jar.resolveSibling("origin.properties")), StandardCharsets.UTF_8)
                        .contains("udx/checks.jar=" + hash)) {
            AssertionError error = new AssertionError(jar + (exists ? " is damaged" : " is missing")
                    + ". Get it back from version control, as with `git checkout -- udx`, or run"
                    + " `mvn io.github.flinkudx:flink-udx-archetype:__project.version__:upgrade`.");
            error.setStackTrace(new StackTraceElement[0]);
            throw error;
        }
        return jar;
    }
}

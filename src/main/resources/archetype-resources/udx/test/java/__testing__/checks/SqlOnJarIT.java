// Managed by flink-udx-archetype: an upgrade replaces this file.
package __testing__.checks;

import __testing__.Sql;
import __testing__.Tool;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs every test class that uses {@link Sql} again, in {@code mvn verify}. Here the class path has the packaged jar
 * in place of target/classes and the libraries, so a relocation that breaks at run time shows.
 */
class SqlOnJarIT {
    @TestFactory
    Stream<DynamicTest> sqlTestsPassOnTheJarAlone() {
        return Tool.call("build.SqlOnJar.tests", Sql.class);
    }
}

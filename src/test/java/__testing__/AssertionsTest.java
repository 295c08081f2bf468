package __testing__;

import static __testing__.Aggregates.assertConsistent;
import static __testing__.Calls.assertCompletes;
import static __testing__.Sql.row;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import __aggregate__.__LongSum__;
import java.io.IOException;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.table.functions.AsyncTableFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** The assertions that call a function directly must be able to fail. */
class AssertionsTest {
    public static class FailsAboveOne extends AsyncTableFunction<String> {
        private static final long serialVersionUID = 1L;

        public void eval(CompletableFuture<Collection<String>> result, Long id) {
            if (id == null || id <= 1) {
                result.complete(Collections.emptyList());
            } else {
                result.completeExceptionally(new IOException("refused"));
            }
        }
    }

    /** Right alone, but a partial accumulator has nothing to take a value from. */
    public static class NeverBelowZero extends __LongSum__ {
        private static final long serialVersionUID = 1L;

        @Override
        public void retract(Accumulator acc, Long value) {
            if (acc.count > 0) {
                super.retract(acc, value);
            }
        }
    }

    private static void assertFails(String text, Executable assertion) {
        String message = assertThrows(AssertionError.class, assertion).getMessage();
        assertTrue(message.contains(text), message);
    }

    @Test
    void oneCallMustSucceed() throws Exception {
        Map<String, String> none = Collections.emptyMap();
        assertCompletes(new FailsAboveOne(), none, row(2L), row(1L));
        assertCompletes(new FailsAboveOne(), none, row(null));
        assertFails("refused", () -> assertCompletes(new FailsAboveOne(), none, row(2L), row(3L)));
        assertFails("Every call failed", () -> assertCompletes(new FailsAboveOne(), none, row(2L), row(null)));
    }

    @Test
    void aPartialAccumulatorRetractsWhatAnotherHolds() {
        assertConsistent(new __LongSum__(), random -> row(random.nextLong() % 9));
        assertFails(
                "in a partial accumulator",
                () -> assertConsistent(new NeverBelowZero(), random -> row(random.nextLong() % 9)));
    }
}

package __aggregate__;

import static __testing__.Aggregates.assertConsistent;
import static __testing__.Sql.row;

import org.junit.jupiter.api.Test;

/** The cases in sql/examples run the function on Flink, but need not reach merge or retract. */
class __LongSum__Test {
    @Test
    void mergeAndRetractAgreeWithAccumulate() {
        assertConsistent(new __LongSum__(), random -> row(random.nextInt(5) == 0 ? null : random.nextLong() % 100));
    }
}

package com.acme;

import static com.acme.testing.Sql.given;
import static com.acme.testing.Sql.row;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.LocalTime;
import org.junit.jupiter.api.Test;

/** Calls the generic functions that AddIT has added and filled in, with other types than those of their samples. */
class AddedTest {
    private static final String TABLE =
            "t (n INT, big BIGINT, words ARRAY<STRING>, pair ROW<a INT, b STRING>, at_time TIME(3))";
    private static final LocalTime TIME = LocalTime.of(12, 0, 1);

    private static void assertGives(String selected, Object... expected) {
        given(TABLE, row(1, 2L, new String[] {"a", "b"}, row(1, "x"), TIME))
                .inBatch()
                .query("SELECT " + selected)
                .returns(row(expected));
    }

    @Test
    void scalarFunctionsKeepTheirArgumentsTypes() {
        assertGives(
                "last_of(words), last_of(ARRAY[n, 7]) + 1, last_of(ARRAY[pair]), last_of(ARRAY[words]),"
                        + " list_of(n, big, 3), list_of('a', 'bcd'), list_of(n, NULL), list_of(ROW(1, 'y'))[1],"
                        + " size_of(MAP[n, words]), size_of(ARRAY[pair]), fingerprint('s', n, pair, words),"
                        + " band(n), band(n, 0.5), at_least(at_time), list_of(words)[1], has_item(words, 'b') FROM t",
                "b",
                8,
                row(1, "x"),
                new String[] {"a", "b"},
                new Long[] {1L, 2L, 3L},
                new String[] {"a", "bcd"},
                new Integer[] {1, null},
                row(1, "y"),
                1,
                1,
                3L,
                "int",
                "double",
                TIME,
                new String[] {"a", "b"},
                true);
    }

    @Test
    void tableFunctionsDo() {
        assertGives(
                "k, v, e, s FROM t, LATERAL TABLE(entries_of(MAP[big, words])) AS x(k, v),"
                        + " LATERAL TABLE(each_of(n)) AS y(e), LATERAL TABLE(each_of('p', 'q')) AS z(s)",
                2L,
                new String[] {"a", "b"},
                1,
                "q");
    }

    @Test
    void aggregatesDo() {
        assertGives("latest(big), latest(pair), latest(words, n) FROM t", 2L, row(1, "x"), new String[] {"a", "b"});
    }

    @Test
    void wrongCallIsToldTheSignature() {
        StringBuilder story = new StringBuilder();
        Throwable failure = assertThrows(Throwable.class, () -> assertGives("last_of(n) FROM t", 1));
        for (; failure != null; failure = failure.getCause()) {
            story.append(failure);
        }
        assertTrue(story.toString().contains("ARRAY<T>"), story::toString);
    }
}
